// `warren serve` as a process with sockets, used through amqplib. It needs `cargo build -p warren`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect as connectSocket } from "node:net";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import amqp from "amqplib";
import { binary, startServer } from "./server.mjs";

async function serve(t, options) {
  const server = await startServer(options);
  t.after(() => server.stop());
  return server;
}

async function open(url) {
  const connection = await amqp.connect(url, { noDelay: true });
  // The server's closing is an error to amqplib, and every test ends that way.
  connection.on("error", () => {});
  return { connection, channel: await connection.createConfirmChannel() };
}

/** The next `count` messages of a queue, each given to `each` as it comes. */
function receive(channel, queue, count, each) {
  return new Promise((resolve, reject) => {
    const messages = [];
    const take = (message) => {
      each?.(message);
      if (messages.push(message) === count) resolve(messages);
    };
    channel.consume(queue, take, { noAck: !each }).catch(reject);
  });
}

function refusal(args, input) {
  const { status, stderr } = spawnSync(binary(), ["serve", ...args], { input, encoding: "utf8" });
  assert.equal(status, 2);
  return stderr;
}

test("it is 4.3 unless the file or the flag says otherwise", async (t) => {
  const choices = [
    [{}, "4.3.5"],
    [{ scenario: "queue q" }, "4.3.5"],
    [{ scenario: "rabbitmq 4.2\nqueue q" }, "4.2.5"],
    [{ scenario: '{"rabbit_version": "3.13.1", "queues": []}' }, "3.13.7"],
    [{ scenario: "rabbitmq 4.2", args: ["--rabbitmq", "3.13"] }, "3.13.7"],
  ];
  for (const [options, version] of choices) {
    const { connection } = await open((await serve(t, options)).url);
    assert.equal(connection.connection.serverProperties.version, version);
  }
});

test("it says why it cannot start", async (t) => {
  const { port } = await serve(t);
  assert.match(refusal(["--port", port, "--page-port", "0"]), new RegExp(`Port ${port} is in use.* --port`));
  assert.match(refusal(["--port", "0", "--page-port", port]), new RegExp(`Port ${port} is in use.* --page-port`));
  assert.match(refusal(["--host", "127.0.0.1"]), /--password/);
  assert.match(refusal(["-", "--port", "0", "--page-port", "0"], "queue q\nqueu r"), /line 2/i);
});

test("Ctrl-C tells the clients, and exits with 0", async () => {
  const server = await startServer();
  await server.line(/for development.*in memory/);
  const { connection } = await open(server.url);
  const closed = once(connection, "close");
  assert.equal(await server.stop(), 0);
  assert.match((await closed)[0].message, /320.*shutdown/);
});

test("with --password no other is accepted, and a virtual host must exist", async (t) => {
  const { port, line } = await serve(t, { args: ["--host", "127.0.0.1", "--password", "s3cret", "--vhost", "my app"] });
  await open(`amqp://anyone:s3cret@127.0.0.1:${port}/my%20app`);
  await assert.rejects(open(`amqp://guest:guest@127.0.0.1:${port}`), /403.*Login was refused/);
  await assert.rejects(open(`amqp://guest:s3cret@127.0.0.1:${port}/other`));
  await line(/--vhost other/);
});

test("simulated clients run beside real ones", async (t) => {
  const scenario = `queue in\nqueue out\nqueue dead\nqueue work dlx="" dlx-key=dead
producer p -> "" key=in rate=100/s count=3\nconsumer c <- work work=1ms fail=100% on-fail=reject`;
  const { channel } = await open((await serve(t, { scenario })).url);
  await receive(channel, "in", 3);
  channel.sendToQueue("work", Buffer.from("mine"));
  const [{ content, properties }] = await receive(channel, "dead", 1);
  assert.equal(content.toString(), "mine");
  const [{ reason, time }] = properties.headers["x-death"];
  assert.equal(reason, "rejected");
  assert.ok(Math.abs(time.value - Date.now() / 1000) < 3600, "x-death has the time of day");
});

test("a skip lets a consumer act between the steps of a retry loop", async (t) => {
  const server = await serve(t, { scenario: 'queue work dlx="" dlx-key=wait\nqueue wait ttl=1h dlx="" dlx-key=work' });
  const { channel } = await open(server.url);
  channel.sendToQueue("wait", Buffer.from("job"));
  let tries = 0;
  const all = receive(channel, "work", 3, (message) => (++tries < 3 ? channel.reject(message, false) : channel.ack(message)));
  await channel.checkQueue("work");
  await server.skip("200min");
  assert.equal(tries, 3);
  await all;
});

test("a skip does not overtake messages that are still in a socket", async (t) => {
  const server = await serve(t, { scenario: "queue q ttl=30min" });
  const { connection, channel } = await open(server.url);
  const [socket, body, count] = [connection.connection.stream, Buffer.alloc(100), 4_000];
  // The first call is slow to set off, which would give the server time to catch up.
  await server.skip("1s");
  const start = socket.bytesWritten;
  channel.sendToQueue("q", body);
  await channel.waitForConfirms();
  const end = start + count * (socket.bytesWritten - start);
  for (let sent = 1; sent < count; sent++) channel.sendToQueue("q", body);
  while (socket.bytesWritten < end || socket.writableLength > 0) await setImmediate();
  await server.skip("30min");
  assert.equal((await channel.checkQueue("q")).messageCount, 0);
});

test("a reset closes connections, and leaves only what the file declares", async (t) => {
  const server = await serve(t, { scenario: "queue kept" });
  const before = await open(server.url);
  await before.channel.assertQueue("mine");
  before.channel.sendToQueue("kept", Buffer.from("m"));
  await before.channel.waitForConfirms();
  const closed = once(before.connection, "close");
  await server.reset();
  assert.match((await closed)[0].message, /320.*reset/);
  const { channel } = await open(server.url);
  channel.on("error", () => {});
  assert.equal((await channel.checkQueue("kept")).messageCount, 0);
  await assert.rejects(channel.checkQueue("mine"), /404/);
});

test("a body of many frames arrives whole", async (t) => {
  const { channel } = await open((await serve(t, { scenario: "queue q" })).url);
  const body = randomBytes(5_000_000);
  channel.sendToQueue("q", body);
  assert.ok((await receive(channel, "q", 1))[0].content.equals(body));
});

test("a publisher is blocked at --memory, and goes on when its messages are consumed", async (t) => {
  const server = await serve(t, { scenario: "queue q", args: ["--memory", "1"] });
  const [publisher, consumer] = [await open(server.url), await open(server.url)];
  const [blocked, unblocked] = ["blocked", "unblocked"].map((event) => once(publisher.connection, event));
  for (let sent = 0; sent < 15; sent++) publisher.channel.sendToQueue("q", Buffer.alloc(100_000));
  assert.deepEqual(await blocked, ["low on memory"]);
  await server.line(/blocked.*--memory is 1 MB/);
  await receive(consumer.channel, "q", 15);
  await unblocked;
});

test("a consumer that reads nothing holds up no other", async (t) => {
  const server = await serve(t, { scenario: "queue q" });
  const [stuck, working] = [await open(server.url), await open(server.url)];
  await stuck.channel.consume("q", () => {}, { noAck: true });
  stuck.connection.connection.stream.removeAllListeners("readable").pause();
  let received = 0;
  await working.channel.consume("q", () => received++, { noAck: true });
  for (let sent = 0; sent < 200; sent++) {
    working.channel.sendToQueue("q", Buffer.alloc(500_000));
    await working.channel.waitForConfirms();
  }
  // Taking turns would give each a hundred. The stuck one gets only what the system's buffers hold.
  assert.ok(received > 150, `${received} of 200`);
  stuck.connection.connection.stream.destroy(new Error("gone"));
});

test("a client that vanishes gives its messages back", async (t) => {
  const server = await serve(t, { scenario: "queue q" });
  const [first, second] = [await open(server.url), await open(server.url)];
  first.channel.sendToQueue("q", Buffer.from("m"));
  await receive(first.channel, "q", 1, () => {});
  first.connection.connection.stream.destroy(new Error("gone"));
  assert.ok((await receive(second.channel, "q", 1))[0].fields.redelivered);
});

test("the terminal names a protocol that is not supported", async (t) => {
  const server = await serve(t);
  const socket = connectSocket(server.port, "127.0.0.1");
  socket.write("AMQP\x03\x01\0\0");
  assert.equal(String(Buffer.concat(await socket.toArray())), "AMQP\0\0\x09\x01");
  await server.line(/speaks AMQP 1\.0/);
});
