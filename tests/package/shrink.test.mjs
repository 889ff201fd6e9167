import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Module, SECTION } from "../../scripts/shrink/binary.mjs";
import { unpack } from "../../scripts/shrink/browser.mjs";
import { TOKENS, pack } from "../../scripts/shrink/streams.mjs";

test("a packed module unpacks to the same bytes, whatever its code holds", async () => {
  const module = new Module(readFileSync("pkg/warren_bg.wasm"));
  const noise = Array.from({ length: 20 }, (_, seed) => createHash("shake128", { outputLength: 2000 }).update(`${seed}`).digest());
  for (const code of [module.section(SECTION.code).bytes, Buffer.of(0x41, 0x28, 0xf3, 0x41, 0x80), ...noise]) {
    module.section(SECTION.code).bytes = code;
    assert.ok(module.toBytes().equals(await unpack(new Response(pack(module)), TOKENS)));
  }
});
