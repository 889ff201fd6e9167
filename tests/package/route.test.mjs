import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "../oracle/engine.mjs";

const { Broker, Simulation } = await loadEngine("pkg");

function bound(broker, name, routing_key) {
  broker.apply({ op: "queue.declare", name, durable: true });
  broker.apply({ op: "bind", source: "amq.topic", destination: name, destination_type: "queue", routing_key });
  return broker;
}

test("the quick way and the general way agree, whatever the text", () => {
  const broker = bound(bound(bound(new Broker(), "订单", "订.*"), "a", "a.#"), "all", "#");
  // U+0161 ends in the byte of "a".
  for (const key of ["", "a", "a.b", "订.单", "\u0161.b", "a".repeat(255)]) {
    assert.deepEqual(broker.route("amq.topic", key), broker.route("amq.topic", key, {}), key);
  }
  assert.deepEqual(broker.route("amq.topic", "\u0161.b"), ["all"]);
  assert.deepEqual(broker.route("amq.topic", "订.单").sort(), ["all", "订单"]);
});

test("brokers keep their own names, through new queues and a memory that grows", () => {
  const [one, other] = [bound(new Broker(), "one", "#"), bound(new Broker(), "other", "#")];
  const first = one.route("amq.topic", "k");
  new Simulation('queue q\nat 0s publish "" key=q count=200000').advance(0);
  assert.deepEqual(other.route("amq.topic", "k"), ["other"]);
  assert.deepEqual(bound(one, "later", "#").route("amq.topic", "k"), ["one", "later"]);
  assert.deepEqual(first, ["one"]);
});

test("a missing exchange, a long key and a wrong type are Errors", () => {
  const broker = new Broker();
  assert.throws(() => broker.route("nope", "k"), /NOT_FOUND - no exchange 'nope'/);
  assert.throws(() => broker.route("amq.topic", "k".repeat(256)), /255 bytes/);
  assert.throws(() => broker.route("amq.topic"), /key must be of type string/);
});
