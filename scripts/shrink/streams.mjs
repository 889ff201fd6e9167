// Code compresses a sixth better with one byte for each idiom in one stream, and each kind of operand in another.
import { Module, Reader, SECTION, number, sized } from "./binary.mjs";
import { FAMILIES, STEP, STREAM } from "./idioms.mjs";

/** The token before a byte that has none, and the one for a function's last `end`. */
const MARKS = { literal: 190, end: 191 };
/** The commonest other bytes are arithmetic, and take the free tokens from here up. */
const FIRST_SPARE = 194;
/** Rust's data starts above its stack of 1 MiB. */
const ADDRESS_BYTES = 4;
/** Bytes for the size of a function, which is not stored: `unpack` counts it. */
const SIZE_BYTES = 3;

const IDIOMS = FAMILIES.flatMap(({ from, idioms }) => idioms.map((steps, index) => ({ token: from + index, steps })));

/**
 * A module of nothing but custom sections, so that servers treat it as the WebAssembly that it holds.
 * The code is read only roughly. A misreading costs some compression, and still unpacks exactly.
 * @param {Module} module
 */
export function pack(module) {
  const code = module.read(SECTION.code);
  const bodies = code.list(() => code.sized());
  const streams = Object.keys(STREAM).map(() => /** @type {Buffer[]} */ ([]));
  const read = bodies.map((body) => readIdioms(body.subarray(0, -1), streams));
  const steps = assignTokens(read.flat());
  const tokenOf = new Map(steps.map((own, token) => [String(own), token]));
  const tokens = read.flatMap((body) => [...body.flatMap((own) => tokenOf.get(String(own)) ?? [MARKS.literal, ...own]), MARKS.end]);
  streams[STREAM.token] = [Buffer.from(tokens)];

  const at = module.sections.indexOf(module.section(SECTION.code));
  const [before, after] = [module.sections.slice(0, at), module.sections.slice(at + 1)];
  const [count, size] = [number(bodies.length), bodies.reduce((sum, body) => sum + SIZE_BYTES + body.length, 0)];
  const head = Buffer.concat([Module.of(before).toBytes(), Buffer.of(SECTION.code), number(count.length + size), count]);
  const tail = Buffer.concat(after.flatMap(({ id, bytes }) => [Buffer.of(id), sized(bytes)]));
  const legend = JSON.stringify({ ...MARKS, size: head.length + size + tail.length, steps });
  const parts = [Buffer.from(legend), head, tail, ...streams.map((numbers) => Buffer.concat(numbers))];
  return Module.of(parts.map((bytes) => ({ id: SECTION.custom, bytes: Buffer.concat([sized(Buffer.alloc(0)), bytes]) }))).toBytes();
}

/**
 * The steps of each idiom or lone byte of a function. Their operands are added to `streams`.
 * @param {Buffer} body
 * @param {Buffer[][]} streams
 */
function readIdioms(body, streams) {
  const read = [];
  /** By stream, in this function. @type {Buffer[]} */
  const last = [];
  for (let at = 0; at < body.length; ) {
    let best = { steps: [body[at]], end: at, operands: /** @type {[number, Buffer][]} */ ([]) };
    for (const { steps } of IDIOMS) {
      const found = steps[0] === body[at] && match(steps, body, at, last);
      if (found && found.end > best.end) best = { steps, ...found };
    }
    for (const [stream, bytes] of best.operands) streams[stream].push((last[stream] = bytes));
    read.push(best.steps);
    at = Math.max(best.end, at + 1);
  }
  return read;
}

/**
 * @param {number[]} steps
 * @param {Buffer} body
 * @param {number} start
 * @param {Buffer[]} last
 */
function match(steps, body, start, last) {
  const reader = Object.assign(new Reader(body), { at: start });
  /** @type {[number, Buffer][]} */
  const operands = [];
  for (const step of steps) {
    if (step < STEP.operand) {
      if (reader.byte() !== step) return undefined;
      continue;
    }
    const [from, stream] = [reader.at, step % STEP.operand];
    while (reader.byte() > 127);
    const bytes = body.subarray(from, reader.at);
    if (reader.at > body.length || (stream === STREAM.address && bytes.length !== ADDRESS_BYTES)) return undefined;
    if (step < STEP.again) operands.push([stream, bytes]);
    else if (!last[stream]?.equals(bytes)) return undefined;
  }
  return { end: reader.at, operands };
}

/**
 * By token, its steps.
 * @param {number[][]} read
 */
function assignTokens(read) {
  /** @type {number[][]} */
  const assigned = Array(256).fill([]);
  for (const { token, steps } of IDIOMS) assigned[token] = steps;
  const uses = Array(256).fill(0);
  for (const steps of read) if (!IDIOMS.some((idiom) => idiom.steps === steps)) uses[steps[0]]++;
  const commonest = [...uses.keys()].sort((one, other) => uses[other] - uses[one]);
  for (let step = 0; step < 256; step++) {
    const token = (FIRST_SPARE + step) % 256;
    if (assigned[token].length === 0 && !Object.values(MARKS).includes(token)) assigned[token] = commonest.splice(0, 1);
  }
  return assigned;
}
