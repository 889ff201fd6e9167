// The time from asking for a page to its picture, for the widget and for Mermaid, on a slow connection and a slow CPU.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium.mjs";
import { median, printHead, printRow } from "./timing.mjs";

const ROUNDS = Number(process.argv[2] ?? 9);
const MOST_RATIO = 0.7;
const BYTES_A_SECOND = 9_000_000 / 8;
const NETWORK = { offline: false, latency: 60, downloadThroughput: BYTES_A_SECOND, uploadThroughput: BYTES_A_SECOND };
const CPU_SLOWDOWN = 4;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const FOLDERS = { warren: process.env.WARREN_DIST ?? "dist", mermaid: "node_modules/mermaid/dist" };

/** Each is embedded as its own docs say. `nodes` runs in the page, and finds the nodes that are drawn. */
const PAGES = {
  warren: {
    body: `<script type="module" src="widget.js"></script>
      <warren-playground>
        exchange logs topic
        queue errors
        bind logs -> errors *.error
        producer app -> logs key=db.error rate=2/s
        consumer pager <- errors
      </warren-playground>`,
    nodes: () => document.querySelector("warren-playground")?.shadowRoot?.querySelectorAll("[data-node]"),
  },
  mermaid: {
    body: `<script type="module">import mermaid from "./mermaid.esm.min.mjs"; mermaid.initialize({ startOnLoad: true });</script>
      <pre class="mermaid">
        flowchart LR
          app --> logs{{logs}} -- "*.error" --> errors[[errors]] --> pager([pager])
      </pre>`,
    // It draws in a scratch element first, and sets the view box last.
    nodes: () => document.querySelectorAll(".mermaid > svg[viewBox] .node"),
  },
};

/** Serves /NAME/index.html and the files beside it. Each is compressed once, in the round that is not counted. */
async function gzipHost() {
  const compressed = new Map();
  const read = (name, file) =>
    file === "index.html"
      ? `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><h1>Logs</h1>${PAGES[name].body}`
      : readFileSync(join(FOLDERS[name], file));
  const host = { bytes: 0 };
  const server = createServer(({ url }, response) => {
    const [, name, ...path] = url.split("/");
    if (!compressed.has(url)) compressed.set(url, gzipSync(read(name, path.join("/"))));
    host.bytes += compressed.get(url).length;
    response.writeHead(200, { "Content-Type": TYPES[extname(url)], "Content-Encoding": "gzip" }).end(compressed.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() });
}

/** Runs in the page. Resolves with the time at the end of the first frame that holds all four nodes. */
function whenDrawn(nodes) {
  return new Promise((resolve) => {
    const look = () => (nodes()?.length === 4 ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

/** A new context has nothing cached. */
async function visit(browser, host, name) {
  const page = await browser.newPage();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Network.enable");
  await devTools.send("Network.emulateNetworkConditions", NETWORK);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.addInitScript(`window.drawn = (${whenDrawn})(${PAGES[name].nodes})`);
  host.bytes = 0;
  await page.goto(`${host.url}${name}/index.html`, { waitUntil: "commit" });
  const ms = await page.evaluate(() => window.drawn);
  await page.close();
  return { ms, bytes: host.bytes };
}

const [browser, host] = await Promise.all([chromium.launch(launchOptions), gzipHost()]);
const visits = { warren: [], mermaid: [] };
for (let round = 0; round <= ROUNDS; round++) {
  for (const name of Object.keys(visits)) visits[name].push(await visit(browser, host, name));
}
await browser.close();
host.close();

const [warren, mermaid] = Object.values(visits).map(([, ...counted]) => ({
  ms: median(counted.map(({ ms }) => ms)),
  bytes: counted[0].bytes,
}));
const cell = ({ ms, bytes }) => `${ms.toFixed(0)} ms, ${(bytes / 1000).toFixed(0)} kB`;
const ratio = warren.ms / mermaid.ms;
printHead("Work", "Mermaid 11", "The widget", "Ratio", "Target");
printRow("From asking for a page to its picture of four nodes", cell(mermaid), cell(warren), ratio.toFixed(2), `at most ${MOST_RATIO}`);
if (ratio > MOST_RATIO) process.exitCode = 1;
