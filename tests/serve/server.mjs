// Starts `warren serve` on free ports of loopback, for tests and benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { inTarget } from "../../scripts/target.mjs";

export const binary = (profile = "debug") => inTarget(profile, "warren");

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `scenario` is the text of FILE, if there is one. */
export async function startServer({ args = [], scenario, profile } = {}) {
  const pagePort = await freePort();
  const file = scenario === undefined ? [] : ["-"];
  const child = spawn(binary(profile), ["serve", ...file, "--port", "0", "--page-port", pagePort, ...args]);
  child.stdin.end(scenario);
  const exited = once(child, "close");
  const [lines, output] = [[], createInterface(child.stdout)];
  output.on("line", (line) => lines.push(line));
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));

  /** The first line of the terminal that matches, once there is one. */
  async function line(pattern) {
    while (!lines.some((one) => pattern.test(one))) {
      const hasEnded = await Promise.race([once(output, "line").then(() => false), exited]);
      if (hasEnded) throw new Error(`warren serve ended without saying ${pattern}: ${errors}`);
    }
    return lines.find((one) => pattern.test(one));
  }

  let port;
  try {
    port = Number(/amqp:\/\/.*:(\d+)/.exec(await line(/amqp:\/\//))[1]);
  } catch (error) {
    // Another process can take a port between its being found free and the server's start.
    if (errors.includes(`Port ${pagePort} is in use`)) return startServer({ args, scenario, profile });
    throw error;
  }
  const page = `http://127.0.0.1:${pagePort}/`;

  async function call(path) {
    const response = await fetch(`${page}api/${path}`, { method: "POST" });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
  }

  return {
    pid: child.pid,
    port,
    url: `amqp://127.0.0.1:${port}`,
    page,
    line,
    skip: (duration) => call(`skip?by=${duration}`),
    reset: () => call("reset"),
    /** Gives the exit code. */
    async stop(signal = "SIGINT") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
