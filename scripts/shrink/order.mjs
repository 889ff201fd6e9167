// Puts each function after the one most like it, where the compressor finds its repeats more cheaply.
import { list, number, sized } from "./binary.mjs";

const WINDOW = 6;
/** A run of bytes in more functions than this says nothing about any of them. */
const COMMON = 400;
const FUNCTION_NAMES = 1;

/** @param {Buffer} body */
const runsIn = (body) => new Set(Array.from({ length: body.length - WINDOW }, (_, at) => body.readUIntLE(at, WINDOW)));

/**
 * Renames the functions so that wasm-opt's `--reorder-functions-by-name` gives that order.
 * @param {import("./binary.mjs").Module} module
 */
export function nameInOrderOfLikeness(module) {
  const functions = module.functions().sort((one, other) => (one.name < other.name ? -1 : 1));
  const runs = functions.map(({ body }) => runsIn(body));
  /** @type {Map<number, number[]>} */
  const holders = new Map();
  runs.forEach((own, holder) => own.forEach((run) => holders.get(run)?.push(holder) ?? holders.set(run, [holder])));

  const left = new Set(functions.keys());
  const names = [];
  for (let next = 0; left.delete(next); ) {
    names.push({ index: functions[next].index, name: String(names.length).padStart(6, "0") });
    /** @type {Map<number, number>} */
    const likeness = new Map();
    for (const run of runs[next]) {
      const others = holders.get(run) ?? [];
      if (others.length > COMMON) continue;
      for (const other of others) if (left.has(other)) likeness.set(other, (likeness.get(other) ?? 0) + 1 / runs[other].size);
    }
    [next] = [...likeness].reduce((best, other) => (other[1] > best[1] ? other : best), [left.values().next().value ?? -1, 0]);
  }
  const entries = names.sort((one, other) => one.index - other.index).map(({ index, name }) => Buffer.concat([number(index), sized(Buffer.from(`f${name}`))]));
  module.section("name").bytes = Buffer.concat([sized(Buffer.from("name")), Buffer.of(FUNCTION_NAMES), sized(list(entries))]);
}
