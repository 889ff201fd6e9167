// Runs the programs of `warren code` against a broker, in each language. Their counts must be those of `warren run`.
//   node programs.mjs WARREN_BINARY [AMQP_URL] [--only PATTERN] [--to LANGUAGE]...
// With no address it only writes and compiles them. It deletes the queues and exchanges of its cases, so give it a
// throwaway broker. With MANAGEMENT_URL set, cases run side by side in vhosts of their own, and those that need a
// vhost, a user or a policy run too. PYTHON chooses the interpreter; CLASSPATH must have RabbitMQ's Java client.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import amqp from "amqplib";
import { cases } from "./programs/cases.mjs";
import { LANGUAGES, compile, start, write } from "./programs/languages.mjs";

const LANES = 3;
const PATIENCE_MS = 20_000;
/** How long the counts must hold, so that a program which does too much is caught. */
const QUIET_MS = 300;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, to: { type: "string", multiple: true, default: LANGUAGES } },
});
const [binary, address] = positionals;
const { MANAGEMENT_URL } = process.env;
const warren = (input, ...args) => JSON.parse(execFileSync(binary, ["--json", ...args], { input, encoding: "utf8" }));

/** The lines that a program prints for each of Warren's counts. */
const PRINTED = {
  producer: {
    published: /^Sending/gm,
    confirmed: /^(Returned, then c|C)onfirmed/gm,
    nacked: /^Nacked/gm,
    returned: /^Returned/gm,
    replies: /^Reply/gm,
    timeouts: /^Timed out/gm,
  },
  consumer: { received: /^Received/gm, failed: /^Failed/gm, acked: /^Done/gm, returned: /^Returned/gm },
};

function prepare(example) {
  const { stats } = warren(example.scenario, "run", "-", "--for", "10min");
  const clients = ["consumer", "producer"].flatMap((kind) =>
    Object.entries(stats[`${kind}s`]).map(([name, counts]) => {
      const compared = Object.keys(PRINTED[kind]).filter((count) => !example.random?.includes(count));
      return { kind, name, expected: Object.fromEntries(compared.map((count) => [count, counts[count] ?? 0])), programs: {} };
    }),
  );
  for (const language of values.to) {
    for (const [number, client] of clients.entries()) {
      const options = ["--to", language, "--kind", client.kind, "--lang", example.comments ?? "en"];
      const program = warren(example.scenario, "code", ...options, "--", "-", client.name);
      client.copies = Number(program.text.match(/has (\d+) instances/)?.[1] ?? 1);
      // A consumer that has no work to do does not say when it is done.
      if (!program.text.includes('"Done"')) delete client.expected.acked;
      client.programs[language] = write(language, `${example.name}_${number}`, program);
    }
  }
  const topology = JSON.parse(warren(example.scenario, "convert", "-", "--to", "definitions").text);
  // What a consumer holds goes back to its queue when it stops.
  const left = (topology.queues ?? [])
    .filter((queue) => !queue.auto_delete && queue.arguments["x-queue-type"] !== "stream")
    .map(({ name }) => [name, stats.queues[name].ready + stats.queues[name].unacked]);
  return { ...example, clients, topology, left };
}

/** Waits until `read` gives `expected`, and goes on giving it. */
async function settlesOn(read, expected, quiet = QUIET_MS) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) await sleep(50);
  await sleep(quiet);
  assert.deepEqual(await read(), expected);
}

async function withChannel(url, use) {
  const connection = await amqp.connect(url);
  try {
    const channel = await connection.createChannel();
    // The call that is refused rejects with the same error.
    channel.on("error", () => {});
    return await use(channel);
  } finally {
    await connection.close();
  }
}

const depths = (channel, queues) => Promise.all(queues.map(async ([name]) => [name, (await channel.checkQueue(name)).messageCount]));

/** The first message in each queue, less what differs from one run or library to the next. */
async function firstMessages(channel, queues) {
  const messages = new Map();
  for (const [name] of queues.filter(([, count]) => count > 0)) {
    const { fields, properties, content } = await channel.get(name, { noAck: true });
    const headers = Object.entries(properties.headers ?? {}).filter(([header]) => header !== "x-death");
    const set = Object.entries(properties).filter(([, value]) => value !== undefined);
    const body = content.toString("latin1");
    messages.set(name, { deliveryMode: 1, ...Object.fromEntries(set), headers: Object.fromEntries(headers), key: fields.routingKey, body });
  }
  return messages;
}

async function clear(channel, { queues = [], exchanges = [] }) {
  for (const { name } of queues) await channel.deleteQueue(name);
  for (const { name } of exchanges) await channel.deleteExchange(name);
}

/** Runs one case in one language, and gives the messages that it left. */
async function run(example, language, url) {
  const running = [];
  const launch = (client) => {
    const login = example.logins?.[client.name];
    const own = login ? Object.assign(new URL(url), { username: login, password: login }).href : url;
    return running[running.push({ ...client, process: start(language, client.programs[language], own, client.copies) }) - 1].process;
  };
  const counted = ({ kind, expected, process }) =>
    Object.fromEntries(Object.keys(expected).map((count) => [count, process.output().match(PRINTED[kind][count])?.length ?? 0]));
  const inspect = (use) => withChannel(example.vhost ? new URL(`/${encodeURIComponent(example.vhost)}`, url).href : url, use);
  await inspect((channel) => clear(channel, example.topology));
  if (example.operator) await manage("POST", "definitions", example.operator);
  try {
    // Consumers subscribe in the order of their names, as in a run.
    for (const client of example.clients.filter(({ kind }) => kind === "consumer")) await launch(client).printed("Waiting");
    const producers = example.clients.filter(({ kind }) => kind === "producer").map(launch);
    assert.deepEqual(await Promise.all(producers.map(({ exited }) => exited)), producers.map(() => 0));
    await settlesOn(() => running.map(counted), running.map(({ expected }) => expected));
    const ended = () => running.filter(({ kind, process }) => kind === "consumer" && process.hasEnded()).map(({ name }) => name);
    await settlesOn(ended, example.crashes ?? [], 0);
    await Promise.all(running.map(({ process }) => process.stop()));
    return await inspect(async (channel) => {
      await settlesOn(() => depths(channel, example.left), example.left, 0);
      return firstMessages(channel, example.left);
    });
  } catch (error) {
    error.message += running.map(({ name, process }) => `\n--- ${JSON.stringify(name)}\n${process.output()}`).join("");
    throw error;
  } finally {
    await Promise.all(running.map(({ process }) => process.stop()));
    await inspect((channel) => clear(channel, example.topology));
  }
}

async function check(example, url) {
  const left = [];
  for (const language of values.to) {
    left.push(await run(example, language, url).catch((error) => Promise.reject(new Error(`in ${language}: ${error.message}`))));
  }
  for (const [queue, parts] of Object.entries(example.first ?? {})) assert.deepEqual(left[0].get(queue), { ...left[0].get(queue), ...parts });
  if (!example.random) for (const other of left) assert.deepEqual(other, left[0], "The languages sent different messages");
}

async function manage(method, path, body = {}) {
  const { username, password } = new URL(address);
  const authorization = `Basic ${btoa(`${username || "guest"}:${password || "guest"}`)}`;
  const headers = { authorization, "content-type": "application/json", connection: "close" };
  const response = await fetch(`${MANAGEMENT_URL}/api/${path}`, { method, headers, body: JSON.stringify(body) });
  assert.ok(response.ok, `${method} ${path}: ${await response.text()}`);
}

async function inVhost(name, use) {
  await manage("PUT", `vhosts/${encodeURIComponent(name)}`);
  try {
    await use(new URL(`/${encodeURIComponent(name)}`, address).href);
  } finally {
    await manage("DELETE", `vhosts/${encodeURIComponent(name)}`);
  }
}

const waiting = cases.filter(({ name }) => new RegExp(values.only).test(name)).map(prepare);
assert.notEqual(waiting.length, 0, `No case matches ${values.only}`);
for (const language of values.to) compile(language, waiting.flatMap(({ clients }) => clients.map(({ programs }) => programs[language])));

async function lane(url) {
  for (let example; (example = waiting.shift()); ) {
    if (example.vhost && !MANAGEMENT_URL) {
      console.log(`${example.name}: skipped, since it needs MANAGEMENT_URL`);
      continue;
    }
    try {
      // The address names another vhost, which the programs must not use.
      await (example.vhost ? inVhost(example.vhost, () => check(example, url)) : check(example, url));
      console.log(`${example.name}: Warren's counts, in ${values.to.join(", ")}`);
    } catch (error) {
      console.error(`${example.name}: FAILED ${error.message}`);
      process.exitCode = 1;
    } finally {
      for (const user of Object.values(example.logins ?? {})) await manage("DELETE", `users/${user}`);
    }
  }
}

if (!address) console.log(`The programs of ${waiting.length} cases compile.`);
else if (!MANAGEMENT_URL) await lane(address);
else await Promise.all(Array.from({ length: LANES }, (_, number) => inVhost(`programs-${number}`, lane)));
