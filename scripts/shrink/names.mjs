// Short names for imports and exports. The tools' own hold hashes, which do not compress.
import { SECTION, list, sized } from "./binary.mjs";

/**
 * Gives each name that starts with `prefix` the next number, and the same one whenever it is met again.
 * @param {string} prefix
 * @param {string} short what to start with instead
 */
export function numbering(prefix, short) {
  /** @type {Map<string, string>} */
  const given = new Map();
  return (/** @type {string} */ name) => {
    if (name.startsWith(prefix) && !given.has(name)) given.set(name, short + given.size);
    return given.get(name) ?? name;
  };
}

/** @param {string} text */
const name = (text) => sized(Buffer.from(text));

/** @typedef {import("./binary.mjs").Module} Module */

/** @param {Module} module @param {(name: string) => string} rename */
export function renameExports(module, rename) {
  const reader = module.read(SECTION.export);
  const exports = reader.list(() => {
    const [named, start, , index] = [reader.name(), reader.at, reader.byte(), reader.number()];
    return { named, index, rest: reader.bytes.subarray(start, reader.at) };
  });
  // In order, the indices compress too.
  exports.sort((one, other) => one.index - other.index);
  module.section(SECTION.export).bytes = list(exports.map(({ named, rest }) => Buffer.concat([name(rename(named)), rest])));
}

/** @param {Module} module @param {(name: string) => string} rename */
export function renameImports(module, rename) {
  const imports = module.imports().map((it) => Buffer.concat([name(it.from), name(rename(it.name)), it.description]));
  module.section(SECTION.import).bytes = list(imports);
}
