// Topologies of any size, for the benchmarks.
import { dice, times } from "./timing.mjs";

/** About `nodes` nodes: groups of a producer, a topic exchange, and four queues with their consumers. */
export function services(nodes, rate = "1/s") {
  return times(Math.round(nodes / 10), (group) =>
    [
      `exchange events${group} topic`,
      `producer app${group} -> events${group} key=[a.new, b.new, c.new, d.new] rate=${rate}`,
      ...[..."abcd"].flatMap((word) => [
        `queue ${word}${group} max-length=50${word === "a" ? ` dlx="" dlx-key=d${group}` : ""}`,
        `bind events${group} -> ${word}${group} ${word}.*`,
        `consumer ${word}${group} <- ${word}${group} prefetch=2 work=50ms fail=5%`,
      ]),
    ].join("\n"),
  ).join("\n");
}

/** About `nodes` nodes, all connected: the same groups, whose exchanges and dead letters lead into one another. */
export function mesh(nodes, rate) {
  const below = dice(1);
  const links = times(Math.round(nodes / 10) - 1, (earlier) => [
    `bind events${below(earlier + 1)} -> exchange events${earlier + 1} e.*`,
    `bind events${earlier + 1} -> b${below(earlier + 1)} f.*`,
  ]);
  return [services(nodes, rate), ...links.flat()].join("\n");
}

/** A small topology that is bound at random, with keys, exchanges that feed others, dead letters and consumers. */
export function atRandom(seed) {
  const below = dice(seed);
  const [exchanges, queues] = [2 + below(5), 4 + below(12)];
  const exchange = () => `e${below(exchanges)}`;
  return [
    ...times(exchanges, (index) => `exchange e${index} topic${below(3) ? `\nproducer p${index} -> e${index}` : ""}`),
    ...times(below(3), (index) => `bind e${below(index + 1)} -> exchange e${Math.min(index + 1, exchanges - 1)} up.#`),
    ...times(queues, (index) => [
      `queue q${index}${below(5) ? "" : ` dlx=${exchange()}`}`,
      ...times(1 + Number(below(3) === 0), () => `bind ${exchange()} -> q${index} k${below(20)}.*`),
      ...times(below(2), () => `consumer c${index} <- q${index}`),
    ]).flat(),
  ].join("\n");
}

/** Shapes that are hard to lay out or to draw, each about as large as the stage takes. */
export function tangles() {
  const below = dice(1);
  const lines = (count, line) => `${times(count, line).join("\n")}\n`;
  const exchanges = (count) => lines(count, (index) => `exchange e${index} direct`);
  const bind = (from, to, key = "k") => `bind e${from} -> exchange e${to} ${key}`;
  const chain = exchanges(3000) + lines(2999, (index) => bind(index, index + 1));
  const random = exchanges(3000) + lines(10_000, (index) => bind(below(3000), below(3000), `k${index}`));
  return {
    "10,000 bindings between two nodes, and 40 notes":
      exchanges(2) + lines(10_000, (index) => bind(0, 1, `k${index}`)) + lines(40, (index) => `note exchange e0 "${index}"`),
    "100 nodes, each bound to each": exchanges(100) + lines(10_000, (index) => bind(index % 100, Math.floor(index / 100))),
    "a chain of 3,000 nodes with 7,000 short cuts": chain + lines(7000, (index) => bind(index % 2900, (index % 2900) + 20, `k${index}`)),
    "3,000 nodes bound at random": random,
    "3,000 nodes bound and pinned at random": random + lines(3000, (index) => `pin exchange e${index} ${below(9000)} ${below(9000)}`),
  };
}

/** A definitions file with a hundred bindings a queue. */
export function definitions(queues) {
  const common = { vhost: "/", durable: true, auto_delete: false, arguments: {} };
  const binding = (index) => ({
    source: "events",
    vhost: "/",
    destination: `queue-${index % queues}`,
    destination_type: "queue",
    routing_key: `region${index % 97}.service${index % 1013}.event${index}.*`,
    arguments: {},
  });
  const file = {
    exchanges: [{ name: "events", type: "topic", ...common }],
    queues: times(queues, (index) => ({ name: `queue-${index}`, ...common })),
    bindings: times(queues * 100, binding),
  };
  return JSON.stringify(file, null, 2);
}

/**
 * The definitions of a company's broker: services of 200 queues with a policy each, and five bindings for two queues.
 * With `isChanged`, one binding of each service has another key.
 */
export function estate(queues, isChanged = false) {
  const services = Math.ceil(queues / 200);
  const common = { vhost: "/", durable: true, auto_delete: false };
  const queueName = (index) => `service${index % services}.queue${index}`;
  const bind = (source, destination, routing_key) => ({ source, vhost: "/", destination, destination_type: "queue", routing_key, arguments: {} });
  const exchanges = times(services, (service) => [
    { name: `service${service}.events`, ...common, type: "topic", internal: false, arguments: {} },
    { name: `service${service}.dead`, ...common, type: "fanout", internal: false, arguments: {} },
  ]);
  // The first queue of each service takes its dead letters.
  const binding = (index) => {
    if (index < services) return bind(`service${index}.dead`, queueName(index), "");
    const key = `region${index % 7}.event${index}.${isChanged && index < 2 * services ? "new" : "*"}`;
    return bind(`service${index % services}.events`, queueName(services + ((index - services) % (queues - services))), key);
  };
  const policy = (service) => ({
    vhost: "/",
    name: `service${service}`,
    pattern: `^service${service}\\.queue(?!${service}$)`,
    "apply-to": "queues",
    definition: { "dead-letter-exchange": `service${service}.dead`, "max-length": 10_000 },
    priority: 0,
  });
  return JSON.stringify({
    rabbit_version: "4.2.5",
    vhosts: [{ name: "/" }],
    policies: times(services, policy),
    queues: times(queues, (index) => ({ name: queueName(index), ...common, arguments: { "x-queue-type": index % 2 ? "quorum" : "classic" } })),
    exchanges: exchanges.flat(),
    bindings: times(queues * 2.5, binding),
  });
}

/** Scenarios that pass a limit. */
export function runaways() {
  const ring = (count, line) => `exchange x fanout\nproducer p -> x\n${times(count, line).join("\n")}`;
  return {
    "a reject loop that takes no time": 'queue q\nproducer p -> "" key=q\nconsumer c <- q fail=100% on-fail=requeue',
    "a rate of billions": 'queue q\nproducer p -> "" key=q rate=5000000000/s',
    "dead letters that fan out into each other": ring(14, (index) => `queue q${index} max-length=0 dlx=x\nbind x -> q${index}`),
    "consumers that fan out into each other": ring(10, (index) => `queue q${index}\nbind x -> q${index}\nconsumer c${index} <- q${index} forward=x`),
    "a queue that grows by a million a second": 'queue q\nproducer p -> "" key=q rate=1000000/s',
    "a pattern that backtracks": `policy p "((a?){999}){999}" ttl=1s\nqueue ${"a".repeat(250)}`,
    "lists 30,000 deep": `queue q x-a=${"[".repeat(30_000)}`,
  };
}
