// Loads Warren's exports into the real broker of broker.sh. The script's first argument is the warren binary.
// Python needs pika: set PYTHON to choose the interpreter. rabbitmqadmin and Java run if they are installed:
// rabbitmqadmin 2 on PATH, and spring-rabbit with its dependencies on CLASSPATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import amqp from "amqplib";

export const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const [warren] = process.argv.slice(2);
export const AMQP_URL = "amqp://guest:guest@127.0.0.1:5673";
const FOLDER = path("../../target/oracle/exports");
const env = { ...process.env, AMQP_URL, MANAGEMENT_URL: "http://127.0.0.1:15673" };

export async function api(method, address, body) {
  // An idle connection would time out unnoticed while an export runs.
  const headers = { authorization: `Basic ${btoa("guest:guest")}`, "content-type": "application/json", connection: "close" };
  const response = await fetch(`${env.MANAGEMENT_URL}/api/${address}`, { method, headers, body });
  const text = await response.text();
  assert.ok(response.ok || method === "DELETE", `${method} ${address}: ${text}`);
  return text;
}

/** Publishes a message, and takes it from each of `queues` that it reached. */
export async function reachedQueues(queues, [vhost, exchange, key, headers]) {
  const connection = await amqp.connect(`${AMQP_URL}/${vhost}`);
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

export function predictedQueues(scenario, [vhost, exchange, key, headers = {}]) {
  const options = Object.entries(headers).map(([name, value]) => `--header=${name}=${value}`);
  const { stdout } = spawnSync(warren, ["route", "--json", `--vhost=${vhost}`, ...options, "-", exchange, key], { input: scenario });
  return JSON.parse(stdout).queues.sort();
}

const run = (command, ...args) => execFileSync(command, args, { env, stdio: "pipe" });

const loaders = [
  ["definitions", "definitions.json", (_, text, vhost) => api("POST", vhost ? `definitions/${vhost}` : "definitions", text)],
  ["python", "topology.py", (file) => run(process.env.PYTHON ?? "python3", file)],
  ["node", "topology.mjs", (file) => run(process.execPath, file)],
  [
    "rabbitmqadmin",
    "topology.sh",
    spawnSync("rabbitmqadmin", ["definitions", "--help"]).status === 0 &&
      ((file) => run("sh", file, "--host", "127.0.0.1", "--port", "15673", "--quiet")),
  ],
  ["java", "Topology.java", /spring-rabbit/.test(process.env.CLASSPATH ?? "") && ((file) => run("java", file))],
];

/** Each format whose tool is here. `load` takes a scenario or definitions, and the vhost for an export of one. */
export const formats = loaders.flatMap(([format, name, loadFile]) => {
  if (!loadFile) {
    console.log(`${format}: skipped, since its tool is not installed`);
    return [];
  }
  const load = (input, vhost) => {
    const text = execFileSync(warren, ["convert", "--to", format, "-"], { input, encoding: "utf8", stdio: "pipe" });
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${FOLDER}/${name}`, text);
    return loadFile(`${FOLDER}/${name}`, text, vhost);
  };
  return [{ format, load }];
});
