// Runs each export against the real broker of broker.sh. It must build the topology that Warren shows,
// and test messages must reach the queues that `warren route` predicts.
//   node exports.mjs WARREN_BINARY
// Python needs pika: set PYTHON to choose the interpreter. rabbitmqadmin and Java run if they are installed:
// rabbitmqadmin 2 on PATH, and spring-rabbit with its dependencies on CLASSPATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import amqp from "amqplib";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const [warren] = process.argv.slice(2);
const SCENARIO = path("../../crate/tests/definitions/awkward-names.warren");
const FOLDER = path("../../target/oracle/exports");
const VHOSTS = ["export-a", "export-b"];
const env = {
  ...process.env,
  AMQP_URL: "amqp://guest:guest@127.0.0.1:5673",
  MANAGEMENT_URL: "http://127.0.0.1:15673",
};

const FRONT = "it's $(echo hi) `x`";
const MESSAGES = [
  ["export-a", FRONT, "order.eu.paid"],
  ["export-a", FRONT, "order.paid"],
  ["export-a", FRONT, "a\nb'; exit 1 #"],
  ["export-a", FRONT, "report.daily", { format: "pdf" }],
  ["export-a", FRONT, "report.daily", { ratio: 0.5 }],
  ["export-a", FRONT, "report.daily", { whole: 2 }],
  ["export-b", "订单🐇", "键"],
  ["export-b", "订单🐇", "other"],
];

async function api(method, address, body) {
  // An idle connection would time out unnoticed while an export runs.
  const headers = { authorization: `Basic ${btoa("guest:guest")}`, "content-type": "application/json", connection: "close" };
  const response = await fetch(`${env.MANAGEMENT_URL}/api/${address}`, { method, headers, body });
  const text = await response.text();
  assert.ok(response.ok || method === "DELETE", `${method} ${address}: ${text}`);
  return text;
}

const clear = () => Promise.all(VHOSTS.map((vhost) => api("DELETE", `vhosts/${vhost}`)));
const run = (command, ...args) => execFileSync(command, args, { env, encoding: "utf8" });
const answers = (command, ...args) => spawnSync(command, args).status === 0;

/** What the broker holds in the scenario's vhosts, as the text of a definitions file. */
async function builtDefinitions() {
  const whole = JSON.parse(await api("GET", "definitions"), keepFractions);
  const own = (section) => whole[section].filter(({ vhost }) => VHOSTS.includes(vhost));
  const file = Object.fromEntries(["policies", "parameters", "queues", "bindings"].map((key) => [key, own(key)]));
  file.vhosts = whole.vhosts
    .filter(({ name }) => VHOSTS.includes(name))
    .map(({ name, metadata }) => ({ name, metadata: { default_queue_type: metadata.default_queue_type } }));
  // The broker's own export leaves internal exchanges out.
  const listed = await Promise.all(VHOSTS.map((vhost) => api("GET", `exchanges/${vhost}?disable_stats=true`)));
  file.exchanges = listed
    .flatMap((text) => JSON.parse(text))
    .filter(({ name }) => name && !name.startsWith("amq."))
    .map(({ vhost, name, type, durable, auto_delete, internal, arguments: table }) => {
      return { vhost, name, type, durable, auto_delete, internal, arguments: table };
    });
  return JSON.stringify(file).replace('"FRACTION"', "2.0");
}

/** JavaScript cannot tell 2.0 from 2. The message with `whole: 2` shows that the broker has the former. */
const keepFractions = (key, value) => (key === "whole" && value === 2 ? "FRACTION" : value);

async function reachedQueues(queues, [vhost, exchange, key, headers]) {
  const connection = await amqp.connect(`${env.AMQP_URL}/${vhost}`);
  const channel = await connection.createConfirmChannel();
  channel.publish(exchange, key, Buffer.from(""), { headers });
  await channel.waitForConfirms();
  const reached = [];
  for (const { name } of queues.filter((queue) => queue.vhost === vhost)) {
    if (await channel.get(name, { noAck: true })) reached.push(name);
  }
  await connection.close();
  return reached.sort();
}

function predictedQueues([vhost, exchange, key, headers = {}]) {
  const options = Object.entries(headers).map(([name, value]) => `--header=${name}=${value}`);
  const { stdout } = spawnSync(warren, ["route", "--json", `--vhost=${vhost}`, ...options, SCENARIO, exchange, key]);
  return JSON.parse(stdout).queues.sort();
}

async function check(format, name, build) {
  const file = `${FOLDER}/${name}`;
  const text = run(warren, "convert", "--to", format, SCENARIO);
  writeFileSync(file, text);
  await clear();
  await build(file, text);
  const built = await builtDefinitions();
  const diff = spawnSync(warren, ["diff", SCENARIO, "-"], { input: built, encoding: "utf8" });
  assert.equal(diff.status, 0, `${format} built another topology:\n${diff.stdout}${diff.stderr}`);
  for (const message of MESSAGES) {
    const reached = await reachedQueues(JSON.parse(built).queues, message);
    assert.deepEqual(reached, predictedQueues(message), `${format}: ${JSON.stringify(message)}`);
  }
  console.log(`${format}: the same topology, and ${MESSAGES.length} messages went where predicted`);
}

const exports = [
  ["definitions", "definitions.json", (_, text) => api("POST", "definitions", text)],
  ["python", "topology.py", (file) => run(process.env.PYTHON ?? "python3", file)],
  ["node", "topology.mjs", (file) => run(process.execPath, file)],
  [
    "rabbitmqadmin",
    "topology.sh",
    answers("rabbitmqadmin", "definitions", "--help") &&
      ((file) => run("sh", file, "--host", "127.0.0.1", "--port", "15673", "--quiet")),
  ],
  ["java", "Topology.java", /spring-rabbit/.test(process.env.CLASSPATH ?? "") && ((file) => run("java", file))],
];

mkdirSync(FOLDER, { recursive: true });
try {
  for (const [format, name, build] of exports) {
    if (build) await check(format, name, build);
    else console.log(`${format}: skipped, since its tool is not installed`);
  }
} finally {
  await clear();
}
