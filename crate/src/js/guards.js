// Turns misuse into an `Error` before it reaches WebAssembly, where a wrong type or a freed object would trap.

/**
 * Each method's parameters, as TypeScript writes them. Rust checks whatever is not a string or a number.
 * @type {Record<string, string[]>}
 */
const PARAMETERS = {
  route: ["exchange: string", "key: string", "headers?: object", "vhost?: string"],
  explain: ["exchange: string", "key: string", "queue: string", "headers?: object", "language?: string", "vhost?: string"],
  advance: ["ms: number"],
  messages: ["count?: number"],
  journey: ["id: number", "language?: string"],
  whyNot: ["id: number", "queue: string", "language?: string"],
  whyGrowing: ["queue: string", "language?: string"],
};

/**
 * Wraps every public method of a class that wasm-bindgen has made.
 * @param {Record<string | symbol, Function>} prototype
 * @param {string} className
 */
export function guardMethods(prototype, className) {
  const names = Object.getOwnPropertyNames(prototype).filter((name) => name !== "constructor" && !name.startsWith("_"));
  for (const name of names) {
    const method = prototype[name];
    const parameters = (PARAMETERS[name] ?? []).map((parameter) => parameter.split(": "));
    /**
     * @this {{ __wbg_ptr: number }}
     * @param {unknown[]} values
     */
    prototype[name] = function (...values) {
      if (this.__wbg_ptr === 0) {
        if (name === "free") return undefined;
        throw new Error(`${name} was called on a ${className} after free()`);
      }
      parameters.forEach(([parameter, type], index) => checkType(name, parameter, type, values[index]));
      return method.apply(this, values);
    };
  }
  if (Symbol.dispose) prototype[Symbol.dispose] = prototype.free;
}

/**
 * @param {string} method
 * @param {string} parameter It ends in `?` if it is optional.
 * @param {string} type
 * @param {unknown} value
 */
function checkType(method, parameter, type, value) {
  const isAbsent = value === undefined || value === null;
  if (isAbsent ? parameter.endsWith("?") : typeof value === type) return;
  const found = value === null ? "null" : typeof value;
  throw new TypeError(`${method}: ${parameter.replace("?", "")} must be of type ${type}, not ${found}`);
}

/**
 * As `JSON.stringify`, but throws for what that would lose in silence, such as a `Map` or `NaN`.
 * A `Uint8Array` becomes a field of the type `bytes`.
 * @param {string} what
 * @param {unknown} value
 * @returns {string}
 */
export function toJson(what, value) {
  /**
   * @this {Record<string, unknown>}
   * @param {string} field
   * @param {unknown} item
   */
  function checked(field, item) {
    // Node's Buffer has a toJSON, which has already replaced it in `item`.
    const original = this[field];
    if (original instanceof Uint8Array) return { "!": "bytes", value: btoa(Array.from(original, (byte) => String.fromCharCode(byte)).join("")) };
    const kind = typeof item === "number" && !Number.isFinite(item) ? String(item) : Object.prototype.toString.call(item).slice(8, -1);
    if (["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"].includes(kind)) return item;
    throw new TypeError(`Invalid ${what}: ${field ? `field \`${field}\`` : "it"} cannot be ${kind}`);
  }
  return JSON.stringify(value, checked) ?? "null";
}
