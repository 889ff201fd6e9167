// Runs `warren serve` and pika scripts for a test.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { test as base, expect } from "./fixtures.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

class Server {
  lines = [];

  constructor(pagePort) {
    this.pagePort = pagePort;
    this.url = `http://127.0.0.1:${pagePort}/`;
  }

  async start(...options) {
    const all = ["serve", "--lang", "en", "--port", "0", "--page-port", String(this.pagePort), ...options];
    this.lines = [];
    this.child = spawn(process.env.WARREN_BIN ?? "target/debug/warren", all, { stdio: ["ignore", "pipe", "inherit"] });
    createInterface(this.child.stdout).on("line", (line) => this.lines.push(line));
    await expect.poll(() => this.output()).toContain(this.url);
    [this.amqp] = this.output().match(/amqp:\/\/\S+/);
  }

  output() {
    return this.lines.join("\n");
  }

  async stop() {
    if (this.child?.exitCode === null && this.child.kill()) await once(this.child, "exit");
  }

  /** Runs Python in which `connect(name)` gives a channel. */
  pika(code) {
    const program = `import pika
def connect(name):
    parameters = pika.URLParameters("${this.amqp}")
    parameters.client_properties = {"connection_name": name}
    return pika.BlockingConnection(parameters).channel()
${code}`;
    return promisify(execFile)(process.env.PYTHON ?? "python3", ["-c", program]);
  }
}

export const test = base.extend({
  server: async ({ context }, use) => {
    const server = new Server(await freePort());
    await use(server);
    // The pages go first, or they would complain that the server has gone.
    await Promise.all(context.pages().map((page) => page.close()));
    await server.stop();
  },
});
