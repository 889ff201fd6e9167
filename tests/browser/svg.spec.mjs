// SVG files as a browser draws them.
import { readdirSync, readFileSync } from "node:fs";
import { loadEngine } from "../oracle/engine.mjs";
import { expect, test } from "./support/host.mjs";
import { faultsOf } from "./support/legibility.mjs";

const { toSvg } = await loadEngine("pkg");
const LESSONS = readdirSync("lessons").map((name) => ({ name, text: readFileSync(`lessons/${name}`, "utf8") }));
const README = readFileSync("docs/warren.svg", "utf8");

const stopAt = (page, seconds) =>
  page.evaluate((seconds) => document.querySelectorAll("svg").forEach((svg) => (svg.pauseAnimations(), svg.setCurrentTime(seconds))), seconds);

for (const [width, language] of [[1400, "en"], [700, "zh"], [374, "en"], [374, "zh"]]) {
  test(`every lesson is legible in an SVG of ${width} px, in ${language}`, async ({ page }) => {
    const files = LESSONS.map(({ text }) => toSvg(text, { width, language, ms: 8_000 }).text);
    await page.setContent(files.join(""));
    await stopAt(page, 0);
    expect(await page.locator("svg").evaluateAll((all) => all.map((svg) => svg.width.baseVal.value))).toEqual(LESSONS.map(() => width));
    for (const seconds of [0, 5, 10.3]) {
      await stopAt(page, seconds);
      const faults = await page.evaluate(`[...document.querySelectorAll("svg")].map((svg) => (${faultsOf})(svg))`);
      expect(faults.flatMap((found, index) => found.map((fault) => `${LESSONS[index].name}: ${fault}`))).toEqual([]);
    }
  });
}

test("it plays in an img", async ({ page, host }) => {
  host.write("shop.svg", README);
  host.write("readme.html", '<!doctype html><link rel="icon" href="data:,"><img src="shop.svg">');
  await page.goto(`${host.url}readme.html`);
  const look = async () => (await page.locator("img").screenshot()).toString("base64");
  const first = await look();
  await expect.poll(async () => (await look()) === first).toBe(false);
});

test("dots travel and counts change, but with reduced motion the end stands still @chromium", async ({ page }) => {
  await page.setContent(README);
  const sent = page.locator('[data-node="producer:shop"] [data-count]:visible');
  const dots = () => page.locator(".messages > g[display]:has(animateMotion):visible").evaluateAll((all) => all.map((dot) => dot.getCTM().e));
  await stopAt(page, 1.46 + 2.2);
  await expect(sent).toHaveText("5");
  const before = await dots();
  await stopAt(page, 1.46 + 2.3);
  expect(before.length).toBeGreaterThan(2);
  expect(await dots()).not.toEqual(before);

  await page.emulateMedia({ reducedMotion: "reduce", colorScheme: "dark" });
  await expect(sent).toHaveText("21");
  expect(await dots()).toEqual([]);
  await expect(page.locator("rect.backing")).toHaveCSS("fill", "rgb(20, 23, 28)");
});
