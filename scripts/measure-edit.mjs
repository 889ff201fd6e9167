// How long an edit takes to reach the screen at 200 nodes, in the built site. See docs/editing.md.
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { serve } from "./serve.mjs";

const ROUNDS = 11;

const lines = Array.from({ length: 10 }, (_, app) => [
  `producer p${app} -> e${app} key=k1\nexchange e${app} topic`,
  ...Array.from({ length: 9 }, (_, key) => `queue q${app}.${key} ttl=9s\nbind e${app} -> q${app}.${key} k${key}\nconsumer c${app}.${key} <- q${app}.${key}`),
]);

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 }, locale: "en" });
  await page.goto(site.url);
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page.getByLabel("Open a .warren file").setInputFiles({ name: "a.warren", mimeType: "text/plain", buffer: Buffer.from(lines.flat().join("\n")) });
  const node = page.locator('[data-node="queue:q4.4"]');
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await node.press("Enter");
  const devtools = await page.context().newCDPSession(page);
  // The page's own processor time, which other programs disturb less than they do the clock.
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => 1000 * ((await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);

  for (const [edit, key] of [["move a node", "ArrowDown"], ["duplicate a queue", "Control+d"]]) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      const before = await busy();
      await page.keyboard.press(key);
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
      times.push((await busy()) - before);
    }
    times.sort((a, b) => a - b);
    console.log(`${edit}: median ${times[ROUNDS >> 1].toFixed(0)} ms, slowest ${times[ROUNDS - 1].toFixed(0)} ms`);
  }
} finally {
  await browser.close();
  site.close();
}
