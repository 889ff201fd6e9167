// Times the built site in headless Chromium. Run it on a quiet machine.
import { statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium.mjs";
import { serve } from "../../scripts/serve.mjs";
import { button, expectText, field, more, node, numberIn, play, showTab, total } from "../browser/support/app.mjs";
import { definitions, mesh, runaways, services, tangles } from "./inputs.mjs";
import { appFrameRate, instrument, latencies, open, refusal, slowed, timeToOpen, unfold, widgetFrameRate } from "./probe.mjs";
import { printHead, printRow } from "./timing.mjs";
import { host } from "./widgets.mjs";

const site = await serve();
const browser = await chromium.launch(launchOptions);

async function bench(name, target, measure) {
  if (!name.includes(process.argv[2] ?? "")) return;
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 }, locale: "en" });
  await page.addInitScript(instrument);
  await page.goto(site.url);
  printRow(name, await measure(page), target);
  await page.close();
}

const widget = (text, options = 'height="700"') => `<warren-playground autoplay ${options}>${text}</warren-playground>`;
const TORRENT = services(10, "20000/s").replaceAll("work=50ms", "work=0.1ms");

printHead("Work", "Measured", "Target");

await bench("20,000 messages a second, app", "55 fps", async (page) => {
  await open(page, TORRENT);
  return appFrameRate(page);
});

await bench("20,000 messages a second, widget", "55 fps", async (page) => {
  await host(page, site, widget(TORRENT));
  return widgetFrameRate(page);
});

await bench("500,000 messages a second, widget", "55 fps", async (page) => {
  await host(page, site, widget(TORRENT, 'height="700" speed="25"'));
  return widgetFrameRate(page);
});

// A message is in flight for three hops of 0.73 s, so 20 producers at 15/s keep some 650 on their way. Those of one
// colour that are close together share a dot, so it takes eight keys to show each.
const BUSY = services(200, "15/s").replaceAll("d.new]", "d.new, a.old, b.old, c.old, d.old]");

await bench("200 nodes, 600 messages in flight, CPU slowed 4×, app", "50 fps", async (page) => {
  await open(page, BUSY);
  await unfold(page);
  return slowed(page, appFrameRate);
});

await bench("200 nodes, 600 messages in flight, CPU slowed 4×, widget", "50 fps", async (page) => {
  await host(page, site, widget(BUSY));
  await unfold(page);
  return slowed(page, widgetFrameRate);
});

await bench("200 nodes, as above, app zoomed in until counts show", "50 fps", async (page) => {
  await open(page, BUSY);
  await unfold(page);
  while (!(await page.locator("[data-count]").count())) await button(page, "Zoom in").click();
  return slowed(page, appFrameRate);
});

await bench("Twenty widgets playing, all in view", "55 fps", async (page) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const widgets = widget(services(10, "3/s"), 'controls="play" style="height:265px; margin:0"').repeat(20);
  await host(page, site, `<div style="display:grid; grid-template-columns:repeat(5, 1fr)">${widgets}</div>`);
  return widgetFrameRate(page);
});

await bench("1,000 nodes read, laid out and drawn", "1 s", (page) => timeToOpen(page, services(1000)));
await bench("1,000 nodes, all connected", "1 s", (page) => timeToOpen(page, mesh(1000)));
for (const [shape, text] of Object.entries(tangles())) {
  await bench(`Opening ${shape}`, "no freeze", (page) => timeToOpen(page, text));
}

for (const [runaway, text] of Object.entries(runaways())) {
  await bench(`Refusing ${runaway}`, "1 s", (page) => refusal(page, () => open(page, text)));
}

await bench("Refusing a link that inflates to a gigabyte", "1 s", async (page) => {
  const bomb = deflateRawSync(Buffer.alloc(2 ** 30)).toString("base64url");
  const follow = (bomb) => {
    window.probe.given = performance.now();
    location.hash = `v1.${bomb}`;
  };
  return refusal(page, () => page.evaluate(follow, bomb));
});

await bench("Refusing JSON five million levels deep", "1 s", async (page) => {
  await more(page, "Import from RabbitMQ");
  const file = "target/bench-deep.json";
  writeFileSync(file, `{"queues":${"[".repeat(5e6)}`);
  return refusal(page, () => page.getByRole("dialog").locator("input[type=file]").setInputFiles(file));
});

await bench("An edit at 200 nodes", "50 ms", async (page) => {
  await open(page, services(200));
  await unfold(page);
  await node(page, "queue:a0").press("Enter");
  const measured = await latencies(page, 9, async (turn) => {
    await field(page, "Maximum length").fill(String(60 + turn));
    await sleep(200);
    await page.keyboard.press("Enter");
  });
  // The time counts only if the edits were made.
  await expectText(page, /queue a0 .*max-length=68/);
  return measured;
});

await bench("A keystroke in the key tester at 200 nodes", "50 ms", async (page) => {
  await open(page, services(200));
  await unfold(page);
  await showTab(page, "Explain");
  await button(page, "Test a key").click();
  await page.getByLabel("Key to test").press("End");
  return latencies(page, 9, (turn) => page.keyboard.press(turn % 2 ? "Backspace" : "."));
});

await bench("A jump in a ten-minute run at 100 messages a second", "100 ms", async (page) => {
  await open(page, services(10, "100/s"));
  await play(page, 60);
  while ((await numberIn(total(page, "published"))) < 60_000) await sleep(200);
  await button(page, "Pause").click();
  const track = await page.locator(".track").boundingBox();
  return latencies(page, 9, (turn) => page.mouse.click(track.x + track.width * (((turn * 0.37 + 0.1) % 1) * 0.6), track.y + 2));
});

await bench("Wasm memory after 15, 30, 45 and 60 minutes at 100 messages a second", "levels off", async (page) => {
  await open(page, services(10, "100/s"));
  await play(page, 60);
  const sizes = [];
  for (const minutes of [15, 30, 45, 60]) {
    while ((await numberIn(total(page, "published"))) < minutes * 6000) await sleep(200);
    sizes.push(await page.evaluate(() => window.probe.memory.buffer.byteLength / 2 ** 20));
  }
  return `${sizes.map((size) => size.toFixed(1)).join(", ")} MiB`;
});

await bench("Import of 1,000 queues and 100,000 bindings", "3 s", async (page) => {
  const file = "target/bench-definitions.json";
  writeFileSync(file, definitions(1000));
  await more(page, "Import from RabbitMQ");
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
  const start = performance.now();
  await page.locator(".outcome").waitFor();
  return `${((performance.now() - start) / 1000).toFixed(1)} s, from ${(statSync(file).size / 1e6).toFixed(0)} MB`;
});

await bench("Frames in two seconds while paused", "0", async (page) => {
  await button(page, "Pause").click();
  await sleep(1000);
  const frames = () => page.evaluate(() => window.probe.frames);
  const before = await frames();
  await sleep(2000);
  return (await frames()) - before;
});

await browser.close();
site.close();
