// What refers to what in a linked module, from the relocations that `--emit-relocs` leaves in it.
// The format is WebAssembly's tool-conventions/Linking.md.
import { SECTION } from "./binary.mjs";

const SYMBOL_TABLE = 8;
const SYMBOL = { function: 0, data: 1, section: 3 };
const FLAG = { undefined: 0x10, explicitName: 0x40 };
const TYPE_INDEX = 6;
const WITH_ADDEND = [3, 4, 5, 8, 9, 11];

/**
 * A function, which has a name, or a constant, which has an address.
 * @typedef {{name?: string, address?: number, start: number, size: number, refers: Part[]}} Part
 */

/**
 * @param {import("./binary.mjs").Module} module
 * @returns {{parts: Part[], exported: Part[]}}
 */
export function referenceGraph(module) {
  /** @type {Map<number, Part>} */
  const functions = new Map(
    module.functions().map(({ index, name, start, body }) => [index, { name, start, size: body.length, refers: [] }]),
  );
  const symbols = readSymbols(module, functions);
  const constants = /** @type {Part[]} */ (symbols.filter((part) => part?.address !== undefined));
  addReferences(module.read("reloc.CODE"), [...functions.values()], symbols);
  addReferences(module.read("reloc.DATA"), constants, symbols);
  const exports = module.read(SECTION.export);
  const exported = exports.list(() => {
    const [, kind, index] = [exports.name(), exports.byte(), exports.number()];
    return (kind === SYMBOL.function && functions.get(index)) || [];
  });
  return { parts: [...functions.values(), ...constants], exported: exported.flat() };
}

/**
 * @param {import("./binary.mjs").Module} module
 * @param {Map<number, Part>} functions
 * @returns {(Part | undefined)[]}
 */
function readSymbols(module, functions) {
  const [table, segments] = [module.subsection("linking", SYMBOL_TABLE, 1), module.segments()];
  return table.list(() => {
    const [kind, flags] = [table.byte(), table.number()];
    const isDefined = !(flags & FLAG.undefined);
    if (kind === SYMBOL.data) {
      table.name();
      if (!isDefined) return undefined;
      const [segment, offset, size] = [segments[table.number()], table.number(), table.number()];
      // What starts as zeros is in no segment.
      return segment && { address: segment.address + offset, start: segment.start + offset, size, refers: [] };
    }
    const index = table.number();
    if (kind !== SYMBOL.section && (isDefined || flags & FLAG.explicitName)) table.name();
    return kind === SYMBOL.function ? functions.get(index) : undefined;
  });
}

/**
 * @param {import("./binary.mjs").Reader} relocations
 * @param {Part[]} parts those in the section that the relocations are for
 * @param {(Part | undefined)[]} symbols
 */
function addReferences(relocations, parts, symbols) {
  relocations.number();
  /** @type {(Part | undefined)[]} */
  const targets = [];
  relocations.list(() => {
    const [type, offset, symbol] = [relocations.byte(), relocations.number(), relocations.number()];
    if (WITH_ADDEND.includes(type)) relocations.number();
    if (type !== TYPE_INDEX) targets[offset] = symbols[symbol];
  });
  for (const part of parts) {
    for (let offset = part.start; offset < part.start + part.size; offset++) {
      const target = targets[offset];
      if (target) part.refers.push(target);
    }
  }
}

/**
 * All that `roots` lead to. What `isCut` is reached, but leads nowhere.
 * @param {Part[]} roots
 * @param {(part: Part) => boolean} isCut
 */
export function reach(roots, isCut) {
  const reached = new Set(roots);
  for (const part of reached) if (!isCut(part)) part.refers.forEach((next) => reached.add(next));
  return reached;
}
