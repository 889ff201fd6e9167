// A quick way for `Broker.route`. The default glue allocates for each string, and passes objects through a table
// that is slow to write: together more than the routing costs. Here only numbers cross into wasm.

/**
 * @typedef {object} RustBroker
 * @property {(exchange: string, key: string, headers?: object, vhost?: string) => string[]} route
 * @property {number} __wbg_ptr It is 0 after `free()`.
 * @property {() => number} _textAddress
 * @property {(exchangeLength: number, keyLength: number) => number} _routeText
 * @property {(id: number) => string} _queueName
 * @property {{ text: number, exchange: string, reused: number, names: (string | undefined)[] }} [_quick] `exchange` is what the text starts with.
 */

/**
 * Wraps `route`. Headers, other vhosts, text that is not ASCII and every error still take the general way.
 * @param {RustBroker} prototype
 * @param {WebAssembly.Memory} memory
 * @param {number} room How many bytes the text may take.
 */
export function wrapRoute(prototype, memory, room) {
  const general = prototype.route;
  let bytes = new Uint8Array();
  let words = new Uint32Array();

  // Views of a memory that has grown are empty.
  function followGrowth() {
    if (bytes.length > 0) return;
    bytes = new Uint8Array(memory.buffer);
    words = new Uint32Array(memory.buffer);
  }

  /**
   * @param {string} text
   * @param {number} address
   */
  function writeAscii(text, address) {
    const target = bytes;
    let allBits = 0;
    for (let index = 0; index < text.length; index++) allBits |= target[address + index] = text.charCodeAt(index);
    return allBits < 0x80;
  }

  prototype.route = function route(exchange, key, headers, vhost) {
    const isPlain = typeof exchange === "string" && typeof key === "string" && headers === undefined && vhost === undefined;
    if (!isPlain || this.__wbg_ptr === 0) return general.call(this, exchange, key, headers, vhost);
    const quick = (this._quick ??= { text: this._textAddress(), exchange: "", reused: 0, names: [] });
    const { text, names } = quick;
    followGrowth();
    const fits = exchange.length + key.length <= room;
    if (fits && exchange !== quick.exchange) quick.exchange = writeAscii(exchange, text) ? exchange : "";
    const isWritten = fits && exchange === quick.exchange && writeAscii(key, text + exchange.length);
    const found = isWritten ? this._routeText(exchange.length, key.length) >>> 2 : 0;
    if (found === 0) return general.call(this, exchange, key);
    followGrowth();
    if (words[found] !== quick.reused) names.fill(undefined);
    quick.reused = words[found];
    const queues = new Array(words[found + 1]);
    for (let index = 0, ids = words; index < queues.length; index++) {
      const id = ids[found + 2 + index];
      let name = id < names.length ? names[id] : undefined;
      if (name === undefined) {
        while (names.length < id) names.push(undefined);
        name = names[id] = this._queueName(id);
        followGrowth();
        ids = words;
      }
      queues[index] = name;
    }
    return queues;
  };
}
