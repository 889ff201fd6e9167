import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { loadEngine } from "../oracle/engine.mjs";

const { Simulation, sweep } = await loadEngine("pkg");

const RANDOM = `queue jobs
producer app -> "" key=jobs instances=3 rate=100/s timing=poisson round-trip=3ms
consumer even <- jobs instances=4 prefetch=2 work=15ms spread=exponential round-trip=5ms
consumer odd <- jobs instances=4 prefetch=2 work=15ms spread=long-tail`;

test("random times and latencies are the same in wasm as natively", () => {
  const native = spawnSync("target/debug/warren", ["run", "--for", "5min", "--json"], { input: RANDOM });
  const simulation = new Simulation(RANDOM);
  simulation.advance(300_000);
  assert.deepEqual(simulation.stats(), JSON.parse(native.stdout).stats);
});

test("a queue has its latency in milliseconds, and no time to catch up until it has", () => {
  const simulation = new Simulation('queue q\nat 0s publish "" key=q count=4\nconsumer c <- q work=100ms');
  simulation.advance(150);
  assert.equal(simulation.stats().queues.q.catch_up, null);
  simulation.advance(850);
  assert.deepEqual(simulation.stats().queues.q.latency, { mean: 250, p50: 200, p95: 400, p99: 400, max: 400 });
  assert.equal(simulation.stats().queues.q.catch_up, 400);
});

test("sweep measures each value, and refuses what it cannot read", () => {
  const text = 'queue q\nproducer p -> "" key=q rate=30/s\nconsumer c <- q work=10ms round-trip=40ms';
  const { points } = sweep(text, "c.prefetch=1..3", { ms: 10_000 });
  assert.deepEqual(
    points.map((point) => [point.value, point.throughput, point.keeps_up]),
    [["1", 20, false], ["2", 30, true], ["3", 30, true]],
  );
  assert.throws(() => sweep(text, "nobody.prefetch=1..3"), /names no option/);
  assert.throws(() => sweep(text, "c.prefetch=1", { ms: -1 }), /not a time to run for/);
});
