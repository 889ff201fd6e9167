// What the page benchmarks measure, and how.
import { setTimeout as sleep } from "node:timers/promises";
import { button, numberIn, total } from "../browser/support/app.mjs";
import { median } from "./timing.mjs";

/** Runs in the page before Warren does, to see its frames, its memory and how long each input takes to draw. */
export function instrument() {
  const probe = (window.probe = { frames: 0, longestTask: 0, inputs: [], nextFrame: window.requestAnimationFrame.bind(window) });
  window.requestAnimationFrame = (callback) =>
    probe.nextFrame((time) => {
      // Each widget asks for the same frame.
      if (time !== probe.time) probe.frames++;
      probe.time = time;
      callback(time);
    });
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const result = await instantiate(...given);
    probe.memory ??= Object.values((result.instance ?? result).exports).find((each) => each instanceof WebAssembly.Memory);
    return result;
  };
  const noteTasks = (tasks) => tasks.getEntries().forEach(({ duration }) => (probe.longestTask = Math.max(probe.longestTask, duration)));
  new PerformanceObserver(noteTasks).observe({ type: "longtask" });
  for (const type of ["keydown", "pointerdown", "change"]) {
    const afterPaint = (start) => probe.nextFrame(() => setTimeout(() => probe.inputs.push(performance.now() - start)));
    window.addEventListener(type, (event) => afterPaint(event.timeStamp), true);
  }
}

/** Milliseconds from the last input of `act` to the frame that shows it. */
async function latency(page, act) {
  await act();
  await sleep(400);
  return page.evaluate(() => window.probe.inputs.at(-1));
}

export async function latencies(page, count, act) {
  const all = [];
  for (let turn = 0; turn < count; turn++) all.push(await latency(page, () => act(turn)));
  return `${median(all).toFixed(0)} ms; slowest of ${count}, ${Math.max(...all).toFixed(0)} ms`;
}

export async function open(page, text) {
  await button(page, "Open").click();
  const input = page.getByRole("dialog").locator("input[type=file]");
  await input.waitFor({ state: "attached" });
  const start = performance.now();
  await input.setInputFiles({ name: "bench.warren", mimeType: "text/plain", buffer: Buffer.from(text) });
  return start;
}

/** The inputs are regular, so they open folded. This draws every node, and shows all of them. */
export async function unfold(page) {
  await page.locator(".node.folded").first().waitFor();
  while (await page.locator(".node.folded").count()) await page.locator(".node.folded").first().press("Enter");
  await button(page, "Fit to view").click();
}

/** `published` reads how many messages have been sent. */
async function frameRate(page, published) {
  await sleep(3000);
  const read = async () => [await published(), await page.evaluate(() => window.probe.frames), performance.now()];
  const before = await read();
  await sleep(6000);
  const [messages, frames, ms] = (await read()).map((value, index) => value - before[index]);
  return `${((frames * 1000) / ms).toFixed(0)} fps, at ${Math.round((messages * 100) / ms) * 10} messages a second`;
}

export const appFrameRate = (page) => frameRate(page, () => numberIn(total(page, "published")));
const published = (widgets) => widgets.reduce((sum, widget) => sum + widget.stats().published, 0);
export const widgetFrameRate = (page) => frameRate(page, () => page.locator("warren-playground").evaluateAll(published));

/** Runs in the page: how many places the next frame draws a disc or a small square at. */
async function countDots() {
  const [context, places] = [CanvasRenderingContext2D.prototype, new Set()];
  await new Promise(window.probe.nextFrame);
  context.arc = (x, y) => places.add(`${x} ${y}`);
  context.fillRect = (x, y, width, height) => Math.abs(width - height) < 0.01 && places.add(`${x} ${y}`);
  await new Promise(window.probe.nextFrame);
  return places.size;
}

export async function slowed(page, measure) {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return `${await measure(page)}, with ${await page.evaluate(countDots)} dots in view`;
}

export async function timeToOpen(page, text) {
  await page.locator("[data-node]").first().waitFor();
  const start = await open(page, text);
  await page.waitForFunction(() => document.querySelector('[data-node$="exchange:e0"], [data-node$="exchange:events0"]'));
  // The time includes unfolding, so that every node is laid out and drawn.
  await page.evaluate(async () => {
    for (let folded; (folded = document.querySelector(".node.folded")); await new Promise(setTimeout)) {
      folded.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  });
  await page.evaluate(() => new Promise((done) => window.probe.nextFrame(() => setTimeout(done))));
  return `${(performance.now() - start).toFixed(0)} ms`;
}

/** Runs in the page: times the way from a file or a link being given to its refusal. */
function awaitRefusal() {
  window.addEventListener("change", () => (window.probe.given = performance.now()), true);
  new MutationObserver(() => {
    if (document.querySelector(".stage-notice p, [role=alert]")) window.probe.refusal ??= performance.now() - window.probe.given;
  }).observe(document, { childList: true, subtree: true });
}

export async function refusal(page, give) {
  await page.evaluate(awaitRefusal);
  await give();
  await page.waitForFunction(() => window.probe.refusal, null, { timeout: 60_000 });
  await sleep(100);
  const [time, task, bytes] = await page.evaluate(() => [window.probe.refusal, window.probe.longestTask, window.probe.memory.buffer.byteLength]);
  return `${(time / 1000).toFixed(1)} s; longest task ${(task / 1000).toFixed(1)} s; ${Math.round(bytes / 2 ** 20)} MiB`;
}
