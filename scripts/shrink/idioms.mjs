// The runs of instructions that Rust's WebAssembly is made of. streams.mjs stores each as one byte.

/** Where operands are stored. Each stream holds numbers that are alike. */
export const STREAM = {
  token: 0,
  callee: 1,
  local: 2,
  frame: 3,
  frameSize: 4,
  slot: 5,
  offset: 6,
  addend: 7,
  number: 8,
  wide: 9,
  address: 10,
  length: 11,
  label: 12,
  count: 13,
  bits: 14,
};

/** A step of an idiom is a byte, or one of these plus a stream: a new number from it, or its last number again. */
export const STEP = { operand: 256, again: 512 };

/** @param {keyof STREAM} stream */
const operand = (stream) => STEP.operand + STREAM[stream];
/** @param {keyof STREAM} stream */
const again = (stream) => STEP.again + STREAM[stream];
/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

const [BLOCK, IF, END, BRANCH, BRANCH_IF, BRANCH_TABLE, CALL, DROP] = [0x02, 0x04, 0x0b, 0x0c, 0x0d, 0x0e, 0x10, 0x1a];
const [TRAP, RETURN, COMPARISONS] = [0x00, 0x0f, range(0x45, 0x4f)];
const [GET, SET, TEE, CONST, WIDE_CONST] = [0x20, 0x21, 0x22, 0x41, 0x42];
const [ADD, SUBTRACT, MULTIPLY, AND, SHIFT] = [0x6a, 0x6b, 0x6c, 0x71, 0x74];
const [I32, I64, F64, FLOAT_CONST] = [0x7f, 0x7e, 0x7c, 0x44];
const [LOADS, STORES, NO_RESULT] = [range(0x28, 0x35), range(0x36, 0x3e), 0x40];
/** Of 32 bits, 64 bits, a float and a byte. */
const [COMMON_LOADS, COMMON_STORES] = [[0x28, 0x29, 0x2b, 0x2d], [0x36, 0x37, 0x39, 0x3a]];
const [GET_STACK, SET_STACK, COPY] = [[0x23, 0], [0x24, 0], [0xfc, 10, 0, 0]];
const FRAME = [GET, again("frame")];
/** The niche of an `Option<String>`. */
const LEAST = [0x80, 0x80, 0x80, 0x80, 0x78];

/**
 * Brotli predicts a byte from the rough size of the two before it, so idioms that are followed by like things
 * get tokens of like size, counting up from `from`. Where two idioms match, the longer is taken, or else the earlier.
 * Loads and stores have no alignment, which wasm-opt has taken out.
 * @type {{from: number, idioms: number[][]}[]}
 */
export const FAMILIES = [
  { from: 1, idioms: [FRAME, [...FRAME, CONST, operand("slot"), ADD], [GET, again("local")]] },
  { from: 4, idioms: COMPARISONS.map((opcode) => [opcode]) },
  { from: 0, idioms: [[GET, operand("local")]] },
  {
    from: 16,
    idioms: [
      ...COMMON_LOADS.flatMap((load) => [[...FRAME, load, 0, operand("slot")], [load, 0, 0]]),
      ...LOADS.map((load) => [load, 0, operand("offset")]),
    ],
  },
  {
    from: 64,
    idioms: [
      [SET, operand("local")],
      [CALL, operand("callee")],
      [CONST, operand("length"), ...COPY],
      ...[DROP, RETURN, TRAP].map((opcode) => [opcode]),
      ...COMMON_STORES.map((store) => [store, 0, 0]),
      ...STORES.map((store) => [store, 0, operand("offset")]),
    ],
  },
  {
    from: 128,
    idioms: [
      [...GET_STACK, CONST, operand("frameSize"), SUBTRACT, TEE, operand("frame"), ...SET_STACK],
      [...FRAME, CONST, again("frameSize"), ADD, ...SET_STACK],
      [END],
      [1, operand("count"), I32],
      ...[I64, F64].flatMap((type) => [[2, operand("count"), I32, operand("count"), type], [2, operand("count"), type, operand("count"), I32]]),
      ...range(2, 12).map((count) => [BRANCH_TABLE, count, ...Array(count + 1).fill(operand("label"))]),
      ...range(BLOCK, IF).flatMap((opener) => [[opener, NO_RESULT], [opener, I32]]),
      ...[BRANCH, BRANCH_IF].flatMap((branch) => [0, 1, operand("label")].map((label) => [branch, label])),
    ],
  },
  {
    from: 192,
    idioms: [
      [CONST, 1, ADD],
      ...[ADD, SUBTRACT].map((sign) => [CONST, operand("addend"), sign]),
      [CONST, operand("length"), MULTIPLY],
      ...[AND, SHIFT].map((operator) => [CONST, operand("bits"), operator]),
    ],
  },
  {
    from: 240,
    idioms: [
      ...[[0], [1], LEAST, [operand("address")], [operand("number")]].map((value) => [CONST, ...value]),
      [WIDE_CONST, operand("wide")],
      [FLOAT_CONST, 0, 0, 0, 0, 0, operand("wide")],
    ],
  },
  { from: 255, idioms: [[TEE, operand("local")]] },
];
