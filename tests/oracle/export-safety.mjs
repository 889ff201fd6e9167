// Loads each export into a broker that is in use. Nothing may change but what the scenario declares.
//   node export-safety.mjs WARREN_BINARY
import assert from "node:assert/strict";
import amqp from "amqplib";
import { AMQP_URL, api, formats, predictedQueues, reachedQueues } from "./export-formats.mjs";

const put = (address, body) => api("PUT", address, JSON.stringify(body));
const remove = (...addresses) => Promise.all(addresses.map((address) => api("DELETE", address)));

/** Every shovel stays on the broker under test: a URI without a host is a direct connection. */
const SHOVELS = {
  "by-network": `${AMQP_URL}/in-use`,
  "by-login": "amqp://guest:guest@/in-use",
  failover: ["amqp:///in-use", "amqp://127.0.0.1:5673/in-use"],
};
const DESCRIBED = { description: "In use", tags: "production,eu" };

async function putInUse() {
  for (const vhost of ["%2F", "shop"]) await put(`vhosts/${vhost}`, { ...DESCRIBED, default_queue_type: "quorum" });
  await put("vhosts/in-use", DESCRIBED);
  await put("vhost-limits/in-use/max-queues", { value: 100 });
  await put("users/app", { password: "app's own", tags: "monitoring" });
  await put("permissions/in-use/app", { configure: "", write: "^a", read: ".*" });
  await put("policies/%2F/cap", { pattern: "^big", definition: { "max-length": 9 } });
  await put("policies/shop/ttl", { pattern: ".*", definition: { "message-ttl": 60000 } });
  for (const [name, uri] of Object.entries(SHOVELS)) {
    for (const end of ["from", "to"]) await put(`queues/in-use/${end}-${name}`, { durable: true });
    const value = { "src-uri": uri, "src-queue": `from-${name}`, "dest-uri": uri, "dest-queue": `to-${name}` };
    await put(`parameters/shovel/in-use/${name}`, { value });
  }
}

/** One line for each thing that the broker holds, passwords and credentials included. */
async function holdings() {
  const sections = Object.entries(JSON.parse(await api("GET", "definitions"))).filter(([, value]) => Array.isArray(value));
  const sortKeys = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
  return sections.flatMap(([section, entries]) => entries.map((entry) => `${section} ${JSON.stringify(entry, sortKeys)}`)).sort();
}

async function assertShovelsRun() {
  const connection = await amqp.connect(`${AMQP_URL}/in-use`);
  const channel = await connection.createChannel();
  const deadline = AbortSignal.timeout(30_000);
  for (const name of Object.keys(SHOVELS)) {
    channel.sendToQueue(`from-${name}`, Buffer.from(""));
    await new Promise((resolve, reject) => {
      deadline.onabort = () => reject(new Error(`The shovel ${name} has stopped`));
      channel.consume(`to-${name}`, resolve, { noAck: true });
    });
  }
  await connection.close();
}

async function checkNewQueues({ load }, before) {
  await load("queue hello\nqueue hello vhost=in-use");
  const added = (await holdings()).filter((line) => !before.includes(line));
  assert.deepEqual(added.map((line) => /^queues .*"name":"hello"/.test(line)), [true, true], added.join("\n"));
  await remove("queues/%2F/hello", "queues/in-use/hello");
}

async function checkOwnExport({ load }) {
  await load(await api("GET", "definitions"));
}

async function checkExportOfOneVhost({ load }) {
  const file = await api("GET", "definitions/shop");
  await remove("policies/shop/ttl");
  await load(file, "shop");
}

/** A definitions file cannot set the type alone, and rabbitmqadmin leaves a vhost that exists as it is. */
async function checkDefaultQueueType({ format, load }) {
  if (format === "definitions") return;
  await load("vhost shop default-queue-type=stream");
  const { description, tags, default_queue_type } = JSON.parse(await api("GET", "vhosts/shop"));
  assert.deepEqual([description, tags, default_queue_type], ["In use", ["production", "eu"], format === "rabbitmqadmin" ? "quorum" : "stream"]);
  await put("vhosts/shop", { ...DESCRIBED, default_queue_type: "quorum" });
}

/** The broker loads a definitions file's bindings concurrently, so that format has no order to check. */
async function checkHashRing({ format, load }) {
  if (format === "definitions") return;
  const lines = ["exchange h x-consistent-hash", "queue b", "queue a", "bind h -> b 1", "bind h -> a 1"];
  const scenario = lines.map((line) => `${line} vhost=in-use`).join("\n");
  await load(scenario);
  const queues = ["a", "b"].map((name) => ({ name, vhost: "in-use" }));
  for (const message of ["k1", "k2", "k3"].map((key) => ["in-use", "h", key])) {
    assert.deepEqual(await reachedQueues(queues, message), predictedQueues(scenario, message));
  }
  await remove("exchanges/in-use/h", "queues/in-use/a", "queues/in-use/b");
}

try {
  await putInUse();
  await assertShovelsRun();
  const before = await holdings();
  for (const format of formats) {
    for (const check of [checkNewQueues, checkOwnExport, checkExportOfOneVhost, checkDefaultQueueType, checkHashRing]) {
      await check(format, before);
      assert.deepEqual(await holdings(), before, `${format.format} changed something else in ${check.name}`);
    }
    await assertShovelsRun();
    console.log(`${format.format}: ${before.length} things on a broker in use are unchanged, and its shovels run`);
  }
} finally {
  await remove("vhosts/in-use", "vhosts/shop", "users/app", "policies/%2F/cap");
  await put("vhosts/%2F", { default_queue_type: "classic" });
}
