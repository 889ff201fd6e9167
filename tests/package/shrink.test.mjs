import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Module, SECTION, list, sized } from "../../scripts/shrink/binary.mjs";
import { unpack } from "../../scripts/shrink/browser.mjs";
import { pack } from "../../scripts/shrink/streams.mjs";

/** Each section, and in place of the code each function: their sizes may be written in other ways. */
function contents(module) {
  const code = module.read(SECTION.code);
  return module.sections.map((section) => (section.id === SECTION.code ? code.list(() => code.sized()) : section));
}

async function roundTrip(module) {
  const unpacked = Buffer.from(await unpack(new Response(pack(module))));
  assert.deepEqual(contents(new Module(unpacked)), contents(module));
  return unpacked;
}

test("a packed module unpacks to the same valid one", async () => {
  assert.ok(WebAssembly.validate(await roundTrip(new Module(readFileSync("pkg/warren_bg.wasm")))));
});

test("functions unpack to the same bytes, whatever they hold", async () => {
  const module = new Module(readFileSync("pkg/warren_bg.wasm"));
  const noise = Array.from({ length: 20 }, (_, seed) => createHash("shake128", { outputLength: 2000 * seed }).update(`${seed}`).digest());
  const bodies = [Buffer.of(0x41, 0x28, 0xbe, 0xbf, 0x41, 0x80), ...noise].map((body) => Buffer.concat([body, Buffer.of(0x0b)]));
  module.section(SECTION.code).bytes = list(bodies.map(sized));
  await roundTrip(module);
});
