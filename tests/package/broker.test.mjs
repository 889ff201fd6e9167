import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { bind, exchange, get, put, queue } from "../oracle/commands.mjs";
import { loadEngine } from "../oracle/engine.mjs";
import randomCases from "../oracle/random.mjs";

const { Broker } = await loadEngine("pkg");

function brokerAfter(...commands) {
  const broker = new Broker();
  for (const command of commands) assert.equal(broker.apply(command).error, undefined);
  return broker;
}

test("route names each queue once, and publishes nothing", () => {
  const names = Array.from({ length: 21 }, (_, i) => `队列${i}`);
  const broker = brokerAfter(exchange("x", "headers"), queue("h"), bind("x", "h", "", { n: 1 }));
  for (const [i, name] of names.entries()) {
    for (const command of [queue(name), bind("amq.topic", name, "a.*"), bind("amq.topic", name, "#.b")]) broker.apply(command);
    assert.deepEqual(broker.route("amq.topic", "a.b").sort(), names.slice(0, i + 1).sort());
  }
  assert.deepEqual(broker.route("amq.topic", "c"), []);
  assert.deepEqual(broker.route("x", "", { n: 1, unset: undefined }), ["h"]);
  assert.deepEqual(broker.route("x", "", { n: "1" }), []);
  assert.deepEqual(broker.route("", "nope", { CC: ["h"] }), ["h"]);
  assert.deepEqual(broker.apply(get("h")), {});
});

test("outcomes are plain data, whatever the headers are called", () => {
  const headers = JSON.parse('{"__proto__": {"a": [1, 2.5, null]}, "big": 1099511627776}');
  const broker = brokerAfter(queue("q"), put("q", "m", { headers, priority: undefined }));
  const message = { delivery_tag: 1, body: "m", exchange: "", routing_key: "q", redelivered: false, persistent: false, headers };
  assert.deepEqual(broker.apply(get("q")), { message });
});

test("a malformed call throws an Error, and the broker goes on", () => {
  const broker = brokerAfter(queue("q"));
  const cyclic = {};
  cyclic.self = cyclic;
  const deep = JSON.parse(`${'{"a":'.repeat(2000)}1${"}".repeat(2000)}`);
  const commands = [undefined, "get", {}, { op: "fly" }, { op: "get" }, { op: "wait", ms: -1 }, put("q", 5), put("q", "m", { headers: cyclic }), put("q", "m", { headers: deep })];
  for (const command of commands) assert.throws(() => broker.apply(command), Error);
  assert.throws(() => broker.apply({ op: "get" }), /missing field `queue`$/);
  assert.throws(() => broker.route("nope", "k"), /NOT_FOUND - no exchange 'nope' in vhost '\/'/);
  for (const args of [[], [""], ["", 5], [null, "k"], ["", "q", "headers"]]) assert.throws(() => broker.route(...args), /route: (exchange|key|headers) must be of type/);
  assert.deepEqual(broker.route("", "q"), ["q"]);
});

test("the native engine gives what the wasm one gives, on generated cases", async (context) => {
  const lines = [];
  for (const { name, play } of randomCases(1, 400)) {
    const broker = new Broker();
    const steps = [];
    await play((command) => steps[steps.push({ command, outcome: broker.apply(command) }) - 1].outcome);
    lines.push(`${JSON.stringify({ name, steps })}\n`);
  }
  const folder = mkdtempSync(join(tmpdir(), "warren-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "wasm.jsonl"), lines.join(""));
  const command = "test --locked --workspace --test suite conformance".split(" ");
  const native = spawnSync("cargo", command, { env: { ...process.env, WARREN_CASES: folder }, encoding: "utf8" });
  assert.match(native.stdout, /1 passed/, native.stdout + native.stderr);
});

test("a body and a header of bytes arrive as a Uint8Array, beside the properties", () => {
  const broker = new Broker();
  broker.apply({ op: "queue.declare", name: "q", durable: true });
  const when = { "!": "timestamp", value: 5 };
  const headers = { raw: new Uint8Array([0, 255]), small: { "!": "int8", value: 1 }, when };
  broker.apply({ op: "publish", routing_key: "q", body: Buffer.from("hi"), headers, type: "greeting", timestamp: 7 });
  const { message } = broker.apply({ op: "get", queue: "q", channel: 2 });
  assert.deepEqual(message.body, new Uint8Array([104, 105]));
  assert.deepEqual(message.headers, { raw: new Uint8Array([0, 255]), small: 1, when });
  assert.deepEqual([message.type, message.timestamp], ["greeting", 7]);
  assert.throws(() => broker.apply({ op: "publish", body: 5 }), /a body must be a string or a Uint8Array/);
  assert.throws(() => broker.apply({ op: "publish", reply: "q" }), /unknown field `reply`/);
});
