// Times the wasm engine beside its JavaScript peers, in turns, in one process: node peers.mjs [SEED]
// Exits 1 if an answer differs or a ratio is under its target.
import { QlobberDedup } from "qlobber";
import { Broker as Smqp } from "smqp";
import { loadEngine } from "../oracle/engine.mjs";
import { dice, median, printHead, printRow, timedOnCpu, times } from "./timing.mjs";

const { Broker, Simulation } = await loadEngine("pkg");
const below = dice(Number(process.argv[2] ?? 1));

/** `peer` and `ours` each do one round's work and return a checksum. The first two rounds warm up. */
function race({ name, operations, target, peerName, peer, ours, input = () => {} }) {
  const rounds = times(9, () => {
    const given = input();
    return [peer, ours].map((side) => timedOnCpu(() => side(given)));
  }).slice(2);
  const [peerRate, ourRate] = [0, 1].map((side) => operations / median(rounds.map((round) => round[side].ms)));
  const agree = rounds.every(([a, b]) => a.answer === b.answer);
  if (!agree || ourRate < target * peerRate) process.exitCode = 1;
  const ratio = agree ? `${(ourRate / peerRate).toFixed(1)}×` : "ANSWERS DIFFER";
  printRow(name, `${peerName} ${peerRate.toFixed(0)}k/s`, `${ourRate.toFixed(0)}k/s`, ratio, `${target}×`);
}

function topicRouting(bindingCount, target) {
  const vocabulary = Math.ceil(bindingCount ** 0.33) + 2;
  const word = (level) => `${["domain", "entity", "action", "result"][level]}${below(vocabulary)}`;
  const [matcher, broker] = [new QlobberDedup(), new Broker()];
  for (let index = 0; index < bindingCount; index++) {
    const words = times(4, (level) => (below(8) ? word(level) : "*"));
    if (!below(20)) words.splice(below(3), 2, "#");
    const [routing_key, destination] = [words.join("."), `queue${index % 1000}`];
    matcher.add(routing_key, destination);
    broker.apply({ op: "queue.declare", name: destination, durable: true });
    broker.apply({ op: "bind", source: "amq.topic", destination, destination_type: "queue", routing_key });
  }
  const checksum = (route) => (keys) => {
    let sum = 0;
    for (const key of keys) for (const queue of route(key)) sum += queue.length;
    return sum;
  };
  const operations = bindingCount > 10000 ? 10000 : 50000;
  race({
    name: `Topic routing, ${bindingCount.toLocaleString("en")} bindings`,
    operations,
    target,
    peerName: "qlobber",
    // New keys each round, so that no side could gain by remembering results.
    input: () => times(operations, () => times(4, word).join(".")),
    peer: checksum((key) => matcher.match(key)),
    ours: checksum((key) => broker.route("amq.topic", key)),
  });
}

/** Publish, route, deliver and acknowledge. The checksum is the number of acknowledgements. */
function messageFlow(name, type, bindingKeys) {
  const operations = 100000;
  const peer = () => {
    const broker = new Smqp();
    let acked = 0;
    broker.assertExchange("x", type);
    bindingKeys.forEach((key, index) => {
      broker.assertQueue(`q${index}`);
      broker.bindQueue(`q${index}`, "x", key);
      broker.consume(`q${index}`, (_, message) => (acked++, message.ack()), { prefetch: 10 });
    });
    for (let index = 0; index < operations; index++) broker.publish("x", "order.eu.paid", "body");
    return acked;
  };
  const scenario = [
    `exchange x ${type}`,
    `producer p -> x key=order.eu.paid rate=1000/s count=${operations}`,
    ...bindingKeys.map((key, i) => `queue q${i}\nbind x -> q${i} "${key}"\nconsumer c${i} <- q${i} prefetch=10 work=0ms`),
  ].join("\n");
  const ours = () => {
    const simulation = new Simulation(scenario);
    simulation.advance(operations + 1000);
    const { acked } = simulation.stats();
    simulation.free();
    return acked;
  };
  race({ name, operations, target: 15, peerName: "smqp", peer, ours });
}

printHead("Work", "Peer", "Warren", "Ratio", "Target");
topicRouting(20, 2);
topicRouting(1000, 3);
topicRouting(100000, 5);
messageFlow("Publish, route, deliver, ack: 1 queue", "direct", ["order.eu.paid"]);
messageFlow("The same: 5 of 50 topic queues", "topic", [
  ...["order.#", "#.paid", "order.*.paid", "*.eu.*", "#"],
  ...times(45, (index) => `other${index}.#`),
]);
