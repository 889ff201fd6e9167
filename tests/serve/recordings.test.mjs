// Replays every recording that uses only AMQP on `warren serve`, through amqplib over TCP. It needs `cargo build -p warren`.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { ADMINISTRATION, AmqpClients } from "../oracle/amqp-clients.mjs";
import { comparable } from "../oracle/comparable.mjs";
import { startServer } from "./server.mjs";

/** The commands that may have no answer to wait for. */
const UNANSWERED = /^(ack|nack|reject|publish)$/;

function casesIn(folder) {
  const files = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  return files.flatMap((name) => readFileSync(`${folder}/${name}`, "utf8").trim().split("\n").map((line) => JSON.parse(line)));
}

const usesOnlyAmqp = ({ steps }) => steps.every(({ command: { op } }) => op === "wait" || !ADMINISTRATION.test(op));

const hasConsumers = ({ channels }) => [...channels.values()].some((channel) => channel.consumers.size > 0);

/** Ends once the server has handled all that the client has sent, and the client all that it was sent before. */
function roundTrip({ connection }) {
  return new Promise((resolve) => {
    const done = () => resolve(connection.off("close", done));
    connection.once("close", done).updateSecret(Buffer.alloc(0), "").then(done, done);
  });
}

async function replay(server, { name, steps }) {
  let isAnswered;
  const clients = new AmqpClients({
    url: (vhost, user = "guest") => `amqp://${user}:secret@127.0.0.1:${server.port}/${encodeURIComponent(vhost)}`,
    realUser: (user) => user,
    plain: (text) => text,
    administer: ({ ms }) => server.skip(`${ms}ms`),
    startClock() {},
    async untilQuiet({ op, client = "main" }) {
      // amqplib lets its channels take turns, so the first round trip can overtake the command's last frames.
      for (let round = 0; round < 2 && !isAnswered && clients.open.has(client); round++) await roundTrip(clients.open.get(client));
      await Promise.all([...clients.open.values()].filter((one) => op === "wait" || hasConsumers(one)).map(roundTrip));
    },
  });
  try {
    for (const [index, { command, outcome }] of steps.entries()) {
      isAnswered = "confirm" in outcome || !UNANSWERED.test(command.op);
      const [actual, expected] = [await clients.apply(command), outcome].map((one) => comparable(one, outcome));
      assert.deepEqual({ name, index, command, ...actual }, { name, index, command, ...expected });
    }
  } finally {
    await clients.disconnectAll();
    await server.reset();
  }
}

describe("the recordings replay over TCP", { concurrency: true }, () => {
  for (const version of ["4.3", "4.2", "3.13"]) {
    it(`as RabbitMQ ${version}`, async (t) => {
      // A case at the top level is replayed once. Where another version came out differently, its folder has its own.
      const shared = version === "4.2" ? casesIn("tests/cases") : [];
      const cases = [...new Map([...shared, ...casesIn(`tests/cases/${version}`)].map((one) => [one.name, one])).values()];
      const args = ["--rabbitmq", version, "--manual-clock"];
      const [plain, withPlugins] = [await startServer({ args: [...args, "--no-plugins"] }), await startServer({ args })];
      t.after(() => Promise.all([plain.stop(), withPlugins.stop()]));
      const [failures, chosen] = [[], cases.filter(usesOnlyAmqp)];
      for (const one of chosen) {
        await replay(one.plugins ? withPlugins : plain, one).catch((error) => failures.push(`${one.name}: ${error.message}`));
      }
      t.diagnostic(`${chosen.length} cases`);
      assert.ok(chosen.length > 100 && failures.length === 0, failures.join("\n"));
    });
  }
});
