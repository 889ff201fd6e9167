import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadEngine } from "../oracle/engine.mjs";

const { Simulation } = await loadEngine("pkg");
const retry = readFileSync("crate/tests/suite/retry.warren", "utf8");

test("the retry example gives the figures that it gives natively, as plain data", () => {
  const simulation = new Simulation(retry);
  simulation.advance(300_000);
  const stats = simulation.stats();
  assert.deepEqual(stats, JSON.parse(JSON.stringify(stats)));
  assert.deepEqual([stats.published, stats.acked, stats.dead_lettered, stats.dropped], [100, 100, 28, 80]);
  assert.equal(stats.queues.audit.ready, 20);
});

test("many short advances end where one long one does", () => {
  const [short, long] = [new Simulation(retry), new Simulation(retry)];
  for (let frame = 0; frame < 900; frame++) short.advance(1000 / 60);
  long.advance(15_000);
  assert.deepEqual(short.stats(), long.stats());
});

test("a name that means something to JavaScript is only a name", () => {
  const { queues } = new Simulation("queue __proto__\nqueue constructor").stats();
  assert.deepEqual(Object.keys(queues).sort(), ["__proto__", "constructor"]);
});

test("a mistake is an Error with its line, column and hint", () => {
  assert.throws(() => new Simulation("queue a\nqueue b ttl=5"), {
    name: "Error",
    message: /^line 2, column 13: /,
    line: 2,
    column: 13,
    hint: "Add a unit: 5ms or 5s.",
  });
  assert.throws(() => new Simulation(), /must be a string/);
});

test("a bad length of time is refused and changes nothing", () => {
  const simulation = new Simulation(retry);
  for (const ms of [-1, NaN, Infinity, undefined]) assert.throws(() => simulation.advance(ms), ms === undefined ? /of type number/ : /finite number/);
  assert.equal(simulation.stats().published, 0);
});

test("a loop that takes no time is an Error that names the consumer", () => {
  const simulation = new Simulation('queue q\nproducer p -> "" key=q\nconsumer spinner <- q fail=100% on-fail=requeue');
  assert.throws(() => simulation.advance(1), /spinner fails or republishes the same messages/);
  assert.equal(simulation.stats().published, 1);
});

test("a burst that multiplies into millions of copies stops with a reason", () => {
  const queues = Array.from({ length: 2000 }, (_, n) => `queue q${n} max-length=1\nbind amq.fanout -> q${n}`).join("\n");
  assert.throws(() => new Simulation(`${queues}\nat 0s publish amq.fanout count=1000000`).advance(1), /millions of copies/);
});
