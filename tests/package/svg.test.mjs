import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { loadEngine } from "../oracle/engine.mjs";

const { toSvg } = await loadEngine(fileURLToPath(new URL("../../pkg", import.meta.url)));
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("wasm writes the bytes that the native program wrote", () => {
  const options = { ms: 10_000, width: 830 };
  assert.deepEqual(toSvg(read("web/scenarios/shop.warren"), options), { text: read("docs/warren.svg"), notes: [] });
  assert.equal(toSvg(read("web/scenarios/shop.zh.warren"), { ...options, language: "zh" }).text, read("docs/warren.zh.svg"));
});

test("a link is drawn, and what cannot be drawn is an error", () => {
  assert.match(toSvg(read("crate/tests/formats/v1.link")).text, /queue:billing\.retry/);
  assert.throws(() => toSvg("queue a", { width: 20 }), { name: "TypeError", message: /width/ });
  assert.throws(() => toSvg("queue a", { ms: -1 }), { name: "TypeError", message: /ms/ });
  assert.throws(() => toSvg("queue a\nqueue b ttl=soon"), { name: "Error", line: 2 });
  assert.throws(() => toSvg("seed 1"), { name: "Error", message: /nothing to draw/ });
});
