// Topologies of any size, for the benchmarks.
import { times } from "./timing.mjs";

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
