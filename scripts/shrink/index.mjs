// Makes a release build smaller than the compiler and wasm-opt can alone. docs/development.md says how.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Module, SECTION, list, segment, sized } from "./binary.mjs";
import { loader, unpack } from "./browser.mjs";
import { reach, referenceGraph } from "./graph.mjs";
import { numbering, renameExports, renameImports } from "./names.mjs";
import { nameInOrderOfLikeness } from "./order.mjs";
import { pack } from "./streams.mjs";

/** @typedef {import("./graph.mjs").Part} Part */

// Function names as rustc mangles them, in its old scheme or its new.
const DEFERRED = /10warren_web5later8deferred/;
const PANICS = /4core(9panicking|6(option|result)13(unwrap|expect)_failed|5slice5index16slice_index_fail|3str16slice_error_fail)|24console_error_panic_hook4hook/;
const DEBUG = /core\.\.fmt\.\.Debug\$GT\$3fmt|5Debug3fmt/;

const PANIC_MESSAGE = /^(assertion failed: |called `|internal error: )/;

const TRAP = Buffer.of(0, 0x00, 0x0b);
const RETURN_OK = Buffer.of(0, 0x41, 0, 0x0b);
/** A gap shorter than this costs less than starting another segment. */
const SHORTEST_GAP = 24;

// wasm-opt accepts only the WebAssembly features that it is told of; these are Rust's defaults.
const FEATURES = "bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext"
  .split(" ")
  .map((feature) => `--enable-${feature}`);
// The passes that are skipped or limited here make the file shorter, but less repetitive, and so larger after brotli.
const PASSES = `--low-memory-unused -Oz --one-caller-inline-max-function-size=60
  --skip-pass=merge-similar-functions --skip-pass=reorder-functions --skip-pass=local-cse --skip-pass=code-folding
  --skip-pass=memory-packing --dealign --no-stack-ir --debuginfo`.split(/\s+/);
// The levels make it keep values on the stack as it writes, which reading the file back would undo.
const LAST_PASSES = `--optimize-level=2 --shrink-level=2
  --reorder-functions-by-name --strip-debug --strip-producers --strip-target-features`.split(/\s+/);

/**
 * Rewrites `file` and `glue` in place, and puts the code that web/src/later.rs defers in a file beside them.
 * @param {string} linked the linker's output
 * @param {string} file what `wasm-bindgen --no-demangle` made of it
 * @param {string} glue its script
 * @param {{quietPanics: boolean}} options whether a panic may trap without a message
 */
export function shrink(linked, file, glue, { quietPanics }) {
  const { parts, exported } = referenceGraph(new Module(readFileSync(linked)));
  const stub = (/** @type {Part} */ { name = "" }) =>
    quietPanics && (PANICS.test(name) ? TRAP : DEBUG.test(name) && RETURN_OK);
  const isDeferred = (/** @type {Part} */ part) => canSplit && DEFERRED.test(part.name ?? "");
  const canSplit = !spawnSync("wasm-split", ["--version"]).error;
  const used = reach(exported, (part) => Boolean(stub(part)));
  const usedFirst = reach(exported, (part) => Boolean(stub(part)) || isDeferred(part));
  const later = [...used].filter((part) => !usedFirst.has(part) || isDeferred(part));

  const module = new Module(readFileSync(file));
  const bodies = new Map(parts.map((part) => [part.name, used.has(part) ? stub(part) : TRAP]));
  module.section(SECTION.code).bytes = list(module.functions().map(({ name, body }) => sized(bodies.get(name) || body)));
  if (quietPanics) forgetPanics(module, parts);
  const laterData = takeData(module, parts, usedFirst, later);
  module.sections = module.sections.filter(({ id }) => id !== SECTION.custom).concat(module.section("name"));
  writeFileSync(file, module.toBytes());

  const names = new Set(later.map((part) => part.name));
  const moved = module.functions().flatMap(({ name }) => (names.has(name) ? name : []));
  const second = moved.length > 0 ? split(file, moved, laterData) : undefined;
  const first = optimise(file);

  const [shared, imported] = [numbering("", "$"), numbering("__wb", "_")];
  renameExports(first, shared);
  renameImports(first, imported);
  writeFileSync(file, pack(first));
  writeFileSync(glue, readFileSync(glue, "utf8").replace(/__wb\w+(?=: )/g, imported).replace(/(?<=\bwasm\.)[\w$]+/g, shared));
  // In place of wasm-bindgen's own function from a response to an instance.
  const load = `async (response, imports) => WebAssembly.instantiate(await (${unpack})(response), imports)`;
  appendFileSync(glue, `\n__wbg_load = ${load};\n`);
  if (!second) return;
  renameImports(second, shared);
  const address = writeHashed(dirname(file), `${basename(linked, ".wasm")}-later`, pack(second));
  appendFileSync(glue, `const loadLater = (${loader})(new URL("${address}", import.meta.url), __wbg_load);\n`);
}

/**
 * Blanks the standard messages, and each `panic::Location`: 16 bytes that start with the address of a source file's name.
 * @param {Module} module
 * @param {Part[]} parts
 */
function forgetPanics(module, parts) {
  const bytesOf = memory(module);
  const isFileName = (/** @type {Part} */ part) => bytesOf(part).toString("latin1").endsWith(".rs\0");
  const locations = parts.filter((part) => part.size === 16 && part.refers.length === 1 && isFileName(part.refers[0]));
  for (const location of locations) [location, location.refers[0]].forEach((part) => bytesOf(part).fill(0));
  for (const bytes of parts.map(bytesOf)) if (PANIC_MESSAGE.test(bytes.toString("latin1"))) bytes.fill(0);
}

/** @param {Module} module */
function memory(module) {
  const segments = module.segments();
  return (/** @type {{address?: number, size: number}} */ { address = -1, size }) => {
    const found = segments.findLast((segment) => segment.address <= address);
    return found?.bytes.subarray(address - found.address).subarray(0, size) ?? Buffer.alloc(0);
  };
}

/**
 * Blanks the constants that are not `kept`, and returns segments that bring back those `wanted`.
 * Constants may overlap, so this goes by the byte.
 * @param {Module} module
 * @param {Part[]} parts
 * @param {Set<Part>} kept
 * @param {Part[]} wanted
 */
function takeData(module, parts, kept, wanted) {
  const [DROP, MOVE, KEEP] = [1, 2, 3];
  return module.segments().flatMap(({ address, bytes }) => {
    const fates = new Uint8Array(bytes.length);
    const mark = (/** @type {Iterable<Part>} */ marked, /** @type {number} */ fate) => {
      for (const { address: at = -1, size } of marked) if (at >= address) fates.fill(fate, at - address, at - address + size);
    };
    mark(parts, DROP);
    mark(wanted, MOVE);
    mark(kept, KEEP);
    const moved = Buffer.from(bytes);
    fates.forEach((fate, at) => (fate === DROP || fate === MOVE) && (bytes[at] = 0));
    // Only the first segment is read-only. In the others, a kept byte may have changed since the start.
    const gap = address === module.segments()[0].address ? SHORTEST_GAP : 0;
    const runs = fates.join("").matchAll(new RegExp(`${MOVE}(?:[^${MOVE}]{0,${gap}}?${MOVE})*`, "g"));
    return [...runs].map((run) => ({ address: address + run.index, bytes: moved.subarray(run.index, run.index + run[0].length) }));
  });
}

/**
 * @param {string} file
 * @param {string[]} functions
 * @param {import("./binary.mjs").Segment[]} data
 */
function split(file, functions, data) {
  const [names, later] = [`${file}.names`, `${file}.later`];
  writeFileSync(names, functions.join("\n"));
  const options = ["--no-placeholders", "--export-prefix=%", "--split-funcs", `@${names}`, "-g", "-o1", file, "-o2", later];
  execFileSync("wasm-split", [...FEATURES, ...options, file], { stdio: "inherit" });
  const module = optimise(later);
  for (const scrap of [names, later]) rmSync(scrap);
  module.sections.push({ id: SECTION.data, bytes: list(data.map(segment)) });
  return module;
}

/** @param {string} file */
function optimise(file) {
  const run = (/** @type {string[]} */ passes) => {
    execFileSync("wasm-opt", [...FEATURES, ...passes, file, "-o", file], { stdio: "inherit" });
    return new Module(readFileSync(file));
  };
  const module = run(PASSES);
  nameInOrderOfLikeness(module);
  writeFileSync(file, module.toBytes());
  return run(LAST_PASSES);
}

/**
 * Names a module by its content, so that a cached script never meets another build's. Returns its relative address.
 * @param {string} folder
 * @param {string} stem
 * @param {Buffer} bytes
 */
export function writeHashed(folder, stem, bytes) {
  const name = `${stem}-${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.wasm`;
  writeFileSync(join(folder, name), bytes);
  return `./${name}`;
}
