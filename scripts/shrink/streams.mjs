// Code compresses a tenth better with its opcodes in one stream and each kind of operand in another.
import { Module, SECTION, sized } from "./binary.mjs";

const STREAM = { opcode: 0, function: 1, local: 2, offset: 3, label: 4, number: 5, addend: 6, address: 7, length: 8 };
const OPCODE = { const: 0x41, add: 0x6a, sub: 0x6b, bulk: 0xfc };
/** Bytes that are no instruction's. Three stand for `i32.const`, by what the constant is for. */
const TOKEN = { addend: 0xf0, address: 0xf1, length: 0xf2, literal: 0xf3 };

/**
 * By token: its opcode, or null if that is the next byte, and then the stream of each operand.
 * Any other byte is an opcode without operands.
 * @typedef {Record<number, (number | null)[] | undefined>} Tokens
 */

/** @param {number} first @param {number} last @param {number[]} operands */
const opcodes = (first, last, ...operands) => Array.from({ length: last - first + 1 }, (_, n) => [first + n, [first + n, ...operands]]);

/** @type {Tokens} */
export const TOKENS = {
  ...Object.fromEntries([
    ...opcodes(0x02, 0x04, STREAM.opcode), // block, loop, if
    ...opcodes(0x0c, 0x0d, STREAM.label),
    ...opcodes(0x10, 0x10, STREAM.function),
    ...opcodes(0x20, 0x22, STREAM.local),
    ...opcodes(0x28, 0x3e, STREAM.opcode, STREAM.offset), // loads and stores
    ...opcodes(0x41, 0x42, STREAM.number),
  ]),
  [TOKEN.addend]: [OPCODE.const, STREAM.addend],
  [TOKEN.address]: [OPCODE.const, STREAM.address],
  [TOKEN.length]: [OPCODE.const, STREAM.length],
  [TOKEN.literal]: [null],
};

/**
 * A module of nothing but custom sections, so that servers treat it as the WebAssembly that it holds.
 * The code is read only roughly. A misreading costs some compression, and still unpacks exactly.
 * @param {Module} module
 */
export function pack(module) {
  const [whole, code] = [module.toBytes(), module.section(SECTION.code).bytes];
  const start = whole.indexOf(code);
  const streams = Object.keys(STREAM).map(() => /** @type {number[]} */ ([]));
  /** Where the number at `from` ends, or past the code if it does not. */
  const after = (/** @type {number} */ from) => {
    while (code[from] > 127) from++;
    return from + 1;
  };
  for (let at = 0; at < code.length; ) {
    const opcode = code[at++];
    const token = opcode === OPCODE.const ? constant(after(at) - at, code[after(at)]) : opcode;
    if (Object.values(TOKEN).includes(opcode) || after(after(at)) > code.length) {
      streams[STREAM.opcode].push(TOKEN.literal, opcode);
      continue;
    }
    streams[STREAM.opcode].push(token);
    for (const stream of TOKENS[token]?.slice(1) ?? []) streams[Number(stream)].push(...code.subarray(at, (at = after(at))));
  }
  const parts = [whole.subarray(0, start), whole.subarray(start + code.length), ...streams.map((bytes) => Buffer.from(bytes))];
  const packed = new Module(Buffer.alloc(0));
  packed.sections = parts.map((bytes) => ({ id: SECTION.custom, bytes: Buffer.concat([sized(Buffer.alloc(0)), bytes]) }));
  return packed.toBytes();
}

/** @param {number} size in bytes @param {number} next the opcode after it */
function constant(size, next) {
  // Rust's data starts above its stack of 1 MiB.
  if (size === 4) return TOKEN.address;
  if (next === OPCODE.add || next === OPCODE.sub) return TOKEN.addend;
  return next === OPCODE.bulk ? TOKEN.length : OPCODE.const;
}
