import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadEngine } from "../oracle/engine.mjs";

const { Broker, Simulation, check, code, diff, run, upgrade } = await loadEngine("pkg");
const DEFINITIONS = readFileSync("crate/tests/definitions/whole-broker.json", "utf8");
const FAULTY = "queue a ttl=1s dlx=gone";

test("check reports, and accepts what is known", () => {
  const { passed, problems } = check(`\n${FAULTY}`, { file: "a.warren", language: "zh" });
  assert.deepEqual([passed, problems[0].file, problems[0].subjects], [false, "a.warren", [{ name: "queue a", line: 2 }]]);
  assert.match(problems[0].problem, /交换机/);
  for (const options of [{ since: FAULTY }, { baseline: "fault missing_exchange queue a" }]) assert.equal(check(FAULTY, options).passed, true);
  assert.deepEqual(check(DEFINITIONS).not_simulated.flatMap((gap) => gap.subjects.map(({ name }) => name)).slice(-1), ["parameter federation-upstream far"]);
  assert.throws(() => check(""), /empty/);
});

test("diff finds a lost route, and says which text is broken", () => {
  assert.deepEqual(diff(DEFINITIONS, DEFINITIONS.replace("refund.#", "refund.*")).reroutes[0].lost, ["audit", "eu/archive"]);
  assert.throws(() => diff("queue a", "\nqueue a ttl=soon"), { file: "after", line: 2 });
});

test("run gives a verdict on each expect line", () => {
  const { passed, expectations, stats } = run('queue q\nproducer p -> "" key=q rate=1/s count=5\nat 9s expect queue q ready=5\nat 9s expect dropped=1', { ms: 1500 });
  assert.deepEqual([passed, stats.published, expectations.map(({ line, met }) => [line, met])], [false, 2, [[3, true], [4, false]]]);
});

test("a broker starts from a scenario or from definitions, with no clients", () => {
  assert.deepEqual(new Broker(DEFINITIONS).route("orders", "order.eu.paid"), ["billing"]);
  const broker = new Broker("queue q\nqueue q vhost=eu\nbind amq.direct -> q k vhost=eu\nconsumer c <- q");
  assert.deepEqual([broker.route("amq.direct", "k"), broker.route("amq.direct", "k", undefined, "eu")], [[], ["q"]]);
  assert.equal(broker.explain("amq.direct", "k", "q", {}, "en", "eu").reached, true);
  broker.apply({ op: "publish", routing_key: "q", body: "m" });
  assert.equal(broker.apply({ op: "get", queue: "q" }).message.body, "m");
  assert.throws(() => new Broker("queue q quorum transient"), { line: 1 });
});

test("an unknown field or a wrong type is an Error that names it", () => {
  const [broker, simulation] = [new Broker("queue q"), new Simulation('queue q\nproducer p -> "" key=q')];
  simulation.advance(0);
  for (const [call, name] of [
    [() => broker.apply({ op: "publish", routingKey: "q" }), "`routingKey`"],
    [() => broker.apply({ op: "consume", queue: "q", noAck: true }), "`noAck`"],
    [() => broker.apply({ op: "queue.declare", name: "r", vhost: "eu" }), "`vhost`"],
    [() => broker.apply({ op: "restart", node: "a" }), "`node`"],
    [() => broker.apply({ op: "queue.declare", name: "r", durable: "yes" }), "`durable`"],
    [() => broker.apply({ op: "ack", delivery_tag: 1, multiple: 1 }), "`multiple`"],
    [() => broker.apply({ op: "publish", client: 7 }), "`client`"],
    [() => broker.apply({ op: "publish", priority: NaN }), "`priority`"],
    [() => broker.apply({ op: "publish", headers: new Map([["a", 1]]) }), "`headers`"],
    [() => broker.explain("", "q", 5), "queue"],
    [() => new Broker(5), "options"],
    [() => simulation.whyNot(0, 5), "queue"],
    [() => simulation.journey(0, {}), "language"],
    [() => simulation.advance("5"), "ms"],
    [() => check(FAULTY, { strickt: true }), "`strickt`"],
    [() => check(FAULTY, { since: 1 }), "`since`"],
    [() => check(FAULTY, "strict"), "options"],
    [() => diff(FAULTY), "after"],
    [() => run(FAULTY, { ms: -1 }), "`ms`"],
  ]) {
    assert.throws(call, (error) => error instanceof TypeError && error.message.includes(name), String(call));
  }
  assert.equal(simulation.whyNot(0, "q").reached, true);
});

test("use after free is an Error, and harms nothing else", () => {
  const [broker, simulation] = [new Broker("queue q"), new Simulation("queue q")];
  broker.route("", "q");
  for (const freed of [broker, broker, simulation, simulation]) freed.free();
  for (const call of [() => broker.route("", "q"), () => broker.apply({ op: "restart" }), () => simulation.stats()]) {
    assert.throws(call, /after free\(\)/);
  }
  assert.deepEqual(new Broker("queue q").route("", "q"), ["q"]);
});

test("upgrade reports what differs, and refuses a version that is no upgrade", () => {
  const report = upgrade("rabbitmq 3.13\nqueue jobs quorum", { to: "4.2" });
  assert.equal(report.passed, false);
  assert.equal(report.differences[0].code, "delivery_limit");
  assert.match(report.fixed, /delivery-limit=-1/);
  assert.throws(() => upgrade("queue jobs", { to: "4.2" }), /no upgrade/);
  assert.throws(() => upgrade("queue jobs", { to: "5" }), /must be one of/);
  const unversioned = '{"queues": [{"name": "jobs", "vhost": "/", "durable": false}]}';
  assert.equal(upgrade(unversioned, { rabbitmq: "4.2" }).differences[0].effect, "refused");
  assert.throws(() => upgrade(unversioned, { rabbitmq: "2" }), /`rabbitmq` must be one of/);
});

test("code writes a client's program, and says which client it cannot tell", () => {
  const text = "queue q\nproducer a -> \"\" key=q\nconsumer a <- q";
  assert.equal(code(text, "a", { kind: "consumer", to: "java" }).file, "AConsumer.java");
  assert.match(code(text, "a", { kind: "producer", language: "zh" }).text, /# 生产者 "a"/);
  assert.throws(() => code(text, "a"), /Several clients are called a/);
  assert.throws(() => code(text, "a", { to: "go" }), /`to` must be one of/);
});
