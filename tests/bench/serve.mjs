// Measures `warren serve` beside a real RabbitMQ 4.2.5, with amqplib as the client of both. It reads Linux's /proc.
//   node serve.mjs [MESSAGES [MESSAGES_FOR_MEMORY]]
// Exits 1 if a figure misses its target.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import amqp from "amqplib";
import { launchOptions } from "../../scripts/chromium.mjs";
import { startServer } from "../serve/server.mjs";
import { median, printHead, printRow } from "./timing.mjs";

const [messages = 300_000, messagesForMemory = 10_000_000] = process.argv.slice(2).map(Number);
const BODY = Buffer.alloc(100, "m");
const PREFETCH = 200;
/** How many messages may be published and not yet consumed. */
const WINDOW = 1_000;
/** The unit of /proc's CPU times. */
const MICROSECONDS_PER_TICK = 10_000;

function cpuMicroseconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * MICROSECONDS_PER_TICK;
}

const megabytes = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

/** Publishes on one connection, and consumes and acknowledges each message on another. */
async function flow(url, count, { confirms } = {}) {
  const connections = await Promise.all([0, 1].map(() => amqp.connect(url)));
  const publisher = await (confirms ? connections[0].createConfirmChannel() : connections[0].createChannel());
  const consumer = await connections[1].createChannel();
  await consumer.assertQueue("bench");
  await consumer.bindQueue("bench", "amq.direct", "key");
  await consumer.prefetch(PREFETCH);
  let [sent, received] = [0, 0];
  const fillWindow = () => {
    for (; sent < Math.min(count, received + WINDOW); sent++) publisher.publish("amq.direct", "key", BODY);
  };
  await new Promise((resolve, reject) => {
    const take = (message) => {
      consumer.ack(message);
      if (++received === count) resolve();
      else fillWindow();
    };
    consumer.consume("bench", take).then(fillWindow, reject);
  });
  await consumer.close();
  await Promise.all(connections.map((connection) => connection.close()));
}

/** The server's CPU time a message: the median of three rounds, after one that warms up. */
async function cpuPerMessage({ url, pid }, options) {
  const rounds = [];
  while (rounds.length < 4) {
    const before = cpuMicroseconds(pid);
    await flow(url, messages, options);
    rounds.push((cpuMicroseconds(pid) - before) / messages);
  }
  return median(rounds.slice(1));
}

async function untilOpen(url) {
  for (;;) {
    const connection = await amqp.connect(url).catch(() => sleep(10));
    if (connection) return connection.close();
  }
}

/** `start` gives a server that is ready, and how long that took. */
async function measure(start) {
  const server = await start();
  try {
    await sleep(3_000);
    const idle = megabytes(server.pid);
    return { ...server, idle, cpu: await cpuPerMessage(server), confirmed: await cpuPerMessage(server, { confirms: true }) };
  } finally {
    await server.stop();
  }
}

async function startRabbitMq() {
  const home = await mkdtemp(join(tmpdir(), "warren-bench-"));
  const script = (verb) => promisify(execFile)("tests/oracle/broker.sh", [verb], { env: { ...process.env, ORACLE_HOME: home } });
  const url = `amqp://127.0.0.1:${(await script("port")).stdout.trim()}`;
  // The first start may have to install it.
  await script("start");
  await script("stop");
  const began = performance.now();
  const [ready] = await Promise.all([untilOpen(url).then(() => performance.now() - began), script("start")]);
  const stop = () => script("stop").then(() => rm(home, { recursive: true }));
  return { url, ready, pid: Number(readFileSync(join(home, "pid"), "utf8")), stop };
}

async function startWarren() {
  const began = performance.now();
  const server = await startServer({ profile: "release", args: ["--rabbitmq", "4.2"] });
  await untilOpen(server.url);
  return { ...server, ready: performance.now() - began };
}

async function withPage(work) {
  const [server, browser] = [await startWarren(), await chromium.launch(launchOptions)];
  try {
    const page = await browser.newPage();
    await Promise.all([page.waitForResponse(/\/api\/log/), page.goto(server.page)]);
    return await work(server);
  } finally {
    await browser.close();
    await server.stop();
  }
}

function compare(name, unit, theirs, ours, target) {
  if (ours * target > theirs) process.exitCode = 1;
  const figure = (number) => `${number.toFixed(number < 100 ? 1 : 0)} ${unit}`;
  printRow(name, figure(theirs), figure(ours), `1/${(theirs / ours).toFixed(1)}`, `1/${target}`);
}

const [real, ours] = [await measure(startRabbitMq), await measure(startWarren)];
printHead("Measure", "RabbitMQ 4.2.5", "Warren", "Ratio", "Target");
compare("From start to an open connection", "ms", real.ready, ours.ready, 50);
compare("Idle memory", "MB", real.idle, ours.idle, 10);
compare("CPU time a message", "µs", real.cpu, ours.cpu, 5);
compare("The same, with confirms", "µs", real.confirmed, ours.confirmed, 5);
compare("CPU time a message, with the page open", "µs", real.cpu, await withPage(cpuPerMessage), 2);

const server = await startWarren();
const sizes = [];
printHead("Messages so far", "Warren's memory");
for (let part = 1; part <= 5; part++) {
  await flow(server.url, Math.ceil(messagesForMemory / 5));
  sizes.push(megabytes(server.pid));
  printRow(((part * messagesForMemory) / 5).toLocaleString("en"), `${sizes.at(-1).toFixed(1)} MB`);
}
await server.stop();
if (sizes.at(-1) > 1.1 * sizes[1]) process.exitCode = 1;
