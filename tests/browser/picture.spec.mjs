import { readdirSync, readFileSync } from "node:fs";
import { button, node, openText, showTab } from "./support/app.mjs";
import { expect, LOGS, test, widget } from "./support/host.mjs";
import { faultsOf } from "./support/legibility.mjs";

const LESSONS = readdirSync("lessons").map((name) => ({ name, text: readFileSync(`lessons/${name}`, "utf8") }));
const lesson = (part) => LESSONS.find(({ name }) => name.includes(part)).text;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const inColumn = (width, widgets, language = "en") => `<div lang="${language}" style="width: ${width}px">${widgets}</div>`;
const eager = (text, attributes = "") => widget(`loading=eager ${attributes}`, text.replaceAll("<", "&lt;"));
const smallestTextSize = (texts) => Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a));
const ready = (elements) =>
  elements.evaluateAll(async (all) => {
    await customElements.whenDefined("warren-playground");
    await Promise.all(all.map((element) => element.ready));
  });

for (const [width, language] of [[1400, "en"], [700, "zh-CN"], [374, "en"]]) {
  test(`every lesson is legible and whole at ${width} px, and keeps its height as it plays`, async ({ page, host }) => {
    const elements = await host.open(inColumn(width, LESSONS.map(({ text }) => eager(text)).join(""), language));
    const measure = (how) => page.evaluate(`[...document.querySelectorAll("warren-playground")].map((element) => (${how})(element))`);
    const faults = async () => (await measure(faultsOf)).flatMap((found, index) => found.map((fault) => `${LESSONS[index].name}: ${fault}`));
    await ready(elements);
    const heights = await measure((element) => element.offsetHeight);
    expect(await faults()).toEqual([]);
    await elements.evaluateAll((all) => all.forEach((element) => element.seek(12_000)));
    await expect.poll(() => measure((element) => element.stats().time)).toEqual(LESSONS.map(() => 12_000));
    await expect.poll(faults).toEqual([]);
    expect(await measure((element) => element.offsetHeight)).toEqual(heights);
  });
}

test("widgets that are moved on as soon as they are ready show that time", async ({ host }) => {
  const elements = await host.open(inColumn(700, eager(LOGS).repeat(8)));
  await elements.evaluateAll(async (all) => {
    await customElements.whenDefined("warren-playground");
    await Promise.all(all.map((element) => element.ready.then(() => element.seek(6_300))));
  });
  await expect(elements.getByText("0:06.300")).toHaveCount(8);
});

test("in a downward flow, messages pass behind a badge", async ({ page, host }) => {
  const element = await host.open(inColumn(374, eager("exchange orders topic\nqueue billing\nbind orders -> billing paid\nproducer shop -> orders key=[paid, lost] rate=50/s\nconsumer biller <- billing")));
  await ready(element);
  await element.evaluate((it) => it.seek(5_000));
  const badge = node(page, "exchange:orders").locator(".tally path");
  await expect(badge).toBeVisible();
  const isPainted = async (down) =>
    page.locator(".stage-surface canvas").evaluate((canvas, { x, y, width, height }) => {
      const { left, top } = canvas.getBoundingClientRect();
      return canvas.getContext("2d").getImageData(x - left + 2, y - top + 2, width - 4, height - 4).data.some(Boolean);
    }, await badge.boundingBox().then((box) => ({ ...box, y: box.y + down })));
  await expect.poll(() => isPainted(20)).toBe(true);
  expect(await isPainted(0)).toBe(false);
});

test("text is measured in the font that the page gives it", async ({ host }) => {
  const text = 'queue WWWWWW.MMMMMM.订单支付成功通知 ttl=1s\nproducer WWWWWWWWWWWW -> "" key=WWWWWW.MMMMMM.订单支付成功通知';
  const elements = await host.open(inColumn(374, eager(text, 'style="--font: monospace"') + eager(text, 'style="--font: serif"')));
  await ready(elements);
  for (const element of await elements.all()) expect(await element.evaluate(faultsOf)).toEqual([]);
});

test("Publish and Explain add room, and zoom buttons come only with a view that was moved", async ({ page, host }) => {
  const element = await host.open(inColumn(700, eager(LOGS)));
  await ready(element);
  const [height, picture] = [await element.evaluate((it) => it.offsetHeight), await node(page, "queue:errors").boundingBox()];
  await expect(button(page, "Zoom in")).toHaveCount(0);
  for (const tool of ["Publish", "Explain"]) await page.locator(".tools").getByRole("button", { name: tool }).click();
  await expect.poll(() => element.evaluate((it) => it.offsetHeight)).toBeGreaterThan(height + 300);
  expect((await node(page, "queue:errors").boundingBox()).width).toBe(picture.width);
  await node(page, "queue:errors").dispatchEvent("wheel", { ctrlKey: true, deltaY: -50 });
  await expect(button(page, "Zoom in")).toBeVisible();
});

test("a widget is arranged again when its column narrows, and a small card says the rest on focus", async ({ page, host }) => {
  const element = await host.open(inColumn(1400, eager(lesson("lesson-14"))));
  await ready(element);
  await element.evaluate((it) => (it.parentElement.style.width = "374px"));
  await expect(node(page, "queue:stale").locator(".facts")).toContainText("TTL 2s");
  await expect.poll(() => element.evaluate(faultsOf)).toEqual([]);
  await node(page, "queue:stale").focus();
  await expect(page.locator(".stage-details")).toContainText("queue · TTL 2s");
});

test("alike queues fold into one with their sum, unfold on a click, and fold again", async ({ page, host }) => {
  const text = `exchange e fanout\nproducer p -> e count=2\n${lines(50, (index) => `queue q${index}\nbind e -> q${index}`)}`;
  const element = await host.open(inColumn(700, eager(text)));
  await ready(element);
  await element.evaluate((it) => it.seek(5_000));
  await expect(page.locator(".folded .name")).toHaveText("50 queues");
  await expect(page.locator(".folded [data-count=ready]")).toHaveText("100");
  await page.locator(".folded .name").click();
  await expect(page.locator(".node.queue")).toHaveCount(50);
  expect(await element.evaluate(faultsOf)).toEqual([]);
  await button(page, "Fold again").click();
  await expect(page.locator(".node.queue")).toHaveCount(1);
});

test("parallel bindings are one edge, and each of its keys can be selected", async ({ page }) => {
  await openText(page, "exchange e direct\nqueue q\nbind e -> q one\nbind e -> q two");
  await expect(page.locator("[data-link=bind]")).toHaveCount(1);
  await page.locator(".label", { hasText: "two" }).click();
  await expect(page.locator(".label.selected")).toHaveText("two");
  await page.locator("[data-link=bind]").press("Enter");
  await expect(page.locator(".label.selected")).toHaveText("one");
});

test("on a phone the app opens a topology too large for it whole, and unfolds it near enough to read", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openText(page, lines(14, (index) => `queue ${"abcdefghijklmn"[index]}-service ttl=${index + 1}s\nbind amq.topic -> ${"abcdefghijklmn"[index]}-service k`));
  await page.locator(".stage").scrollIntoViewIfNeeded();
  await expect(page.locator(".folded .name")).toHaveText("14 queues");
  expect(await page.locator(".stage").evaluate(faultsOf)).toEqual([]);
  await page.locator(".folded .name").click();
  await expect(page.locator(".node.queue")).toHaveCount(14);
  await expect(node(page, "queue:a-service")).toBeInViewport();
  expect(await page.locator(".stage").evaluate(faultsOf, false)).toEqual([]);
});

test("the welcome gives way to vhosts that have no nodes", async ({ page }) => {
  await openText(page, "vhost eu\nvhost us");
  await expect(page.locator(".vhost-name").first()).toBeVisible();
  await expect(page.locator(".empty-state")).toBeHidden();
});

test("the picture's text grows with the page's", async ({ page }) => {
  await openText(page, LOGS);
  await page.addStyleTag({ content: "html { font-size: 200% }" });
  await expect.poll(() => page.locator(".node text").evaluateAll(smallestTextSize)).toBeGreaterThanOrEqual(22);
});

test("a widget's text grows with the browser's, and not with its page's", { tag: "@chromium" }, async ({ page, host }) => {
  const open = (width = 700, attributes = "") => host.open(inColumn(width, eager(lesson("upgrading"), attributes)), "<style>html { font-size: 62.5% }</style>");
  await ready(await open());
  await expect(page.locator(".captions")).toHaveCSS("font-size", "15px");

  await (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: 24 } });
  const element = await open();
  await ready(element);
  await expect(page.locator(".captions")).toHaveCSS("font-size", "22.5px");
  await expect(page.locator(".version-switch span")).toBeHidden();
  expect(await page.locator(".node text").evaluateAll(smallestTextSize)).toBeGreaterThanOrEqual(16.5);
  expect(await element.evaluate(faultsOf)).toEqual([]);
  expect(await page.locator(".frame").evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
  // It takes neither the room that the controls need nor, in a box of fixed height, the picture's.
  for (const narrowOrFixed of [[320], [700, "height=480"]]) {
    await ready(await open(...narrowOrFixed));
    await expect(page.locator(".captions")).toHaveCSS("font-size", "15px");
  }
});

test("a ladder unfolds at the step that messages come to first", async ({ page }) => {
  const step = (index) => `exchange level-${index} fanout\nqueue wait-${index} ttl=${index + 1}s${index ? ` dlx=level-${index - 1}` : ""}\nbind level-${index} -> wait-${index}`;
  await page.setViewportSize({ width: 390, height: 800 });
  await openText(page, lines(28, step));
  await page.locator(".stage").scrollIntoViewIfNeeded();
  await page.locator(".folded.queue .name").click();
  await expect(node(page, "queue:wait-27")).toBeInViewport();
});

test("a refused client's form says why, and a refused line comes after the form's title", async ({ page }) => {
  await openText(page, "rabbitmq 4.3\nqueue sessions transient\nconsumer tracker <- sessions");
  await node(page, "consumer:tracker").press("Enter");
  await expect(page.locator(".sheet > .error")).toHaveText(/no queue 'sessions'/);
  await node(page, "queue:sessions").press("Enter");
  await expect(page.locator(".sheet > header + .error")).toContainText("transient_nonexcl_queues");
});

test("a notice stands under the picture and moves nothing", async ({ page }) => {
  await openText(page, "queue q");
  await showTab(page, "Details");
  const surface = await page.locator(".stage-surface").boundingBox();
  await button(page, "Restart the broker").click();
  await expect(page.locator(".stage-notice")).toContainText("restarted");
  expect((await page.locator(".stage-notice p").boundingBox()).y).toBeGreaterThanOrEqual(surface.y + surface.height);
  expect(await page.locator(".stage-surface").boundingBox()).toEqual(surface);
});
