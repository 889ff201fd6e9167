// These functions run in the browser: their text is added to a module's script, so each stands alone.

/**
 * Undoes `pack` in streams.mjs.
 * @param {Response} response
 * @param {import("./streams.mjs").Tokens} tokens
 */
export async function unpack(response, tokens) {
  const sections = WebAssembly.Module.customSections(await WebAssembly.compile(await response.arrayBuffer()), "");
  const [head, tail, ...streams] = sections.map((section) => new Uint8Array(section));
  const module = new Uint8Array(sections.reduce((sum, section) => sum + section.byteLength, 0));
  const read = streams.map(() => 0);
  let length = head.length;
  module.set(head);
  while (read[0] < streams[0].length) {
    const token = streams[0][read[0]++];
    const meaning = tokens[token];
    module[length++] = !meaning ? token : (meaning[0] ?? streams[0][read[0]++]);
    for (let operand = 1; meaning && operand < meaning.length; operand++) {
      const stream = /** @type {number} */ (meaning[operand]);
      while ((module[length++] = streams[stream][read[stream]++]) > 127);
    }
  }
  module.set(tail, length);
  return module.subarray(0, length + tail.length);
}

/**
 * What web/src/later.rs calls to add the second half of a split module.
 * @param {URL} address
 * @param {(response: Response, imports: WebAssembly.Imports) => Promise<unknown>} instantiate
 * @returns {(primary: WebAssembly.Exports) => Promise<unknown>}
 */
export function loader(address, instantiate) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return (primary) =>
    (loading ??= fetch(address)
      .then((response) => instantiate(response, { primary }))
      .catch((error) => {
        loading = undefined;
        throw error;
      }));
}
