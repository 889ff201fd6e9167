import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadEngine } from "../oracle/engine.mjs";

const { Broker, Simulation } = await loadEngine("pkg");
const TYPO = "exchange orders topic\nqueue billing\nbind orders -> billing order.created\nproducer shop -> orders key=order.create";

function played(text, ms) {
  const simulation = new Simulation(text);
  simulation.advance(ms);
  return simulation;
}

test("a journey is plain data, with x-death, and asking changes nothing", () => {
  const text = readFileSync("crate/tests/suite/retry.warren", "utf8").replace("10%", "100%");
  const simulation = played(text, 1_000);
  assert.equal(simulation.journey(0).headers["x-death"].length, 1);
  simulation.advance(14_000);
  const journey = simulation.journey(0);
  assert.deepEqual(journey, JSON.parse(JSON.stringify(journey)));
  assert.deepEqual(journey.headers["x-death"].map((death) => death.count), [2, 1]);
  assert.deepEqual(journey.steps.flatMap((step) => step.binding ?? []), ["order.#", "order.*.paid"]);
  assert.deepEqual(journey.ends.map((end) => [end.kind, end.place.name, end.reason]).sort(), [
    ["dropped", "audit", "overflow"],
    ["waiting", "billing.retry", null],
  ]);
  assert.deepEqual(simulation.stats(), played(text, 15_000).stats());
});

test("whyNot names the cause, and each fix's statement mends the scenario", () => {
  const simulation = played(TYPO, 2_000);
  const { id } = simulation.messages().findLast((message) => message.state === "dropped");
  const explanation = simulation.whyNot(id, "billing");
  assert.deepEqual([explanation.reached, explanation.cause, explanation.fixes.length], [false, "near_miss", 2]);
  assert.deepEqual(explanation.comparison.pairs[1], { pattern: "created", key: ["create"], verdict: "differs" });
  for (const { line, statement } of explanation.fixes) {
    assert.equal(played(TYPO.split("\n").with(line - 1, statement).join("\n"), 0).stats().queues.billing.ready, 1);
  }
  assert.match(simulation.whyNot(id, "billing", "zh-CN").text, /第 2 个词/);
});

test("whyGrowing gives rates, or null", () => {
  const text = 'queue q\nproducer p -> "" key=q rate=10/s\nconsumer c <- q prefetch=1 work=';
  const { cause, rate_in, rate_acked } = played(`${text}250ms`, 20_000).whyGrowing("q");
  assert.deepEqual([cause, rate_in, rate_acked], ["too_slow", 10, 4]);
  assert.equal(played(`${text}50ms`, 20_000).whyGrowing("q"), null);
});

test("a broker explains a key without publishing it", () => {
  const broker = new Broker();
  broker.apply({ op: "queue.declare", name: "print" });
  broker.apply({ op: "bind", source: "amq.headers", destination: "print", arguments: { pages: 3 } });
  assert.equal(broker.explain("amq.headers", "", "print", { pages: "3" }).cause, "header_type");
  assert.equal(broker.explain("amq.headers", "", "print", { pages: 3 }).reached, true);
  assert.equal(broker.explain("amq.topic", "a", "print").cause, "bound_elsewhere");
  assert.throws(() => broker.explain("nowhere", "a", "print"), /no exchange 'nowhere'/);
});

test("a message or queue that does not exist is an Error", () => {
  assert.deepEqual(new Simulation(TYPO).messages(), []);
  const simulation = played(TYPO, 0);
  for (const id of [1, -1, 0.5, NaN]) assert.throws(() => simulation.journey(id), /There is no message/);
  assert.throws(() => simulation.whyNot(0, "biling"), /There is no queue 'biling'/);
  assert.throws(() => simulation.messages(-1), /takes a count/);
});

test("whyNot answers for a queue that has been deleted", () => {
  const run = played('queue q\nproducer p -> "" key=q start=2s\nat 1s delete queue q', 3000);
  assert.equal(run.whyNot(0, "q").cause, "deleted_early");
});
