// What is in view together, and that nothing covers or moves a control.
import { readdirSync, readFileSync } from "node:fs";
import { button, node, openBlank, openText, showTab } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { card, open } from "./support/lessons.mjs";
import { clock, openDrawerTab, scrubTo } from "./support/time.mjs";

const boxes = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

/** The shown elements whose content is wider or taller than they are. */
const overflowing = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth + 1 || (one.matches("button") && one.scrollHeight > one.clientHeight + 1)).map((one) => one.outerHTML.slice(0, 120)),
  );

/** How many nodes have their middle on the screen with nothing over it. */
const nodesInView = (page, selector = "[data-node]") =>
  page.locator(`${selector} .card`).evaluateAll((cards) =>
    cards.filter((card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".stage-surface");
    }).length,
  );

async function openExample(page) {
  await page.goto("./");
  await button(page, "Pause").click();
}

test("the first screen suggests one thing, and shows no fault", async ({ page }) => {
  await openExample(page);
  await scrubTo(page, 30);
  await expect(button(page, "No findings")).toBeVisible();
  await expect(page.locator(".flag, [data-mark=drop]")).toHaveCount(0);
  await expect(button(page, "Add shovel")).toBeHidden();
  const accent = await page.getByRole("link", { name: "Start lesson 1" }).evaluate((link) => getComputedStyle(link).backgroundColor);
  const fills = await page.locator(".button:visible").evaluateAll((all) => all.map((one) => getComputedStyle(one).backgroundColor));
  expect(fills.filter((fill) => fill === accent)).toHaveLength(1);
});

test("the toolbars and the tabs are whole at each width, with the text open", async ({ page }) => {
  await openExample(page);
  await showTab(page, "Text");
  for (const width of [1920, 1440, 1280, 1024, 900, 390]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await overflowing(page, "html, .header, .toolbars, .palette, .palette button, .tabs, .transport"), `at ${width}`).toEqual([]);
  }
});

for (const width of [1440, 390]) {
  test(`at ${width} px, no button moves as the run grows or the drawer opens`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await openText(page, 'queue q max-length=1\nproducer p -> "" key=q rate=400/s');
    await page.locator(".canvas").scrollIntoViewIfNeeded();
    const buttons = page.locator(".controls button, .activity, .totals li");
    const before = await boxes(buttons);
    await scrubTo(page, 30);
    await button(page, "Activity").click();
    await button(page, "Play").click();
    await expect(clock(page)).not.toHaveText(/^0:30\.0/);
    expect(await boxes(buttons)).toEqual(before);
  });

  test(`at ${width} px, the button that goes on stays in its place through a lesson`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page, "topic");
    const onward = card(page).locator("nav > :last-child");
    const corner = async () => (await boxes(onward)).map(({ top, right }) => [top, right]);
    const first = await corner();
    for (const step of [2, 3, 4]) {
      await onward.click();
      await expect(card(page)).toContainText(`Step ${step} of 4`);
      expect(await corner()).toEqual(first);
    }
  });

  test(`at ${width} px, hints move no button, and a solved task shows the way on`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page, "retry");
    for (const step of [2, 3]) {
      await card(page).locator("nav > :last-child").click();
      await expect(card(page)).toContainText(`Step ${step} of 4`);
    }
    const corners = async () => (await boxes(card(page).locator(".lesson-help > :first-child, nav > *"))).map(({ top, left }) => [top, left]);
    const before = await corners();
    for (const hints of [1, 2]) {
      await button(page, "Show a hint").click();
      await expect(page.locator(".lesson-hint")).toHaveCount(hints);
      expect(await corners()).toEqual(before);
    }
    for (const name of ["Show a solution", "Apply it"]) await button(page, name).click();
    await expect(card(page).getByText("Solved.")).toBeInViewport();
    await expect(card(page).locator("nav > :last-child")).toBeInViewport({ ratio: 1 });
  });

  test(`at ${width} px, a notice covers nothing and moves nothing`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await openBlank(page);
    const parts = page.locator(".header, .canvas, .bottom-panel");
    const before = await boxes(parts);
    await button(page, "Add binding").click();
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
    expect(await boxes(parts)).toEqual(before);
    const [notice] = await boxes(page.locator(".notices"));
    const others = await boxes(page.locator(width < 860 ? ".workbench" : ".stage-column, .panel"));
    expect(others.filter((other) => meet(notice, other))).toEqual([]);
  });

  test(`at ${width} px, the page holds up at 200% text size`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await openExample(page);
    await page.addStyleTag({ content: "html { font-size: 200% }" });
    await expect(page.getByRole("tab", { name: "Details" })).toHaveCSS("font-size", width > 1000 ? "30px" : "28px");
    await openDrawerTab(page, "Charts");
    const parts = "html, .header, .workbench, .tab-panel, .drawer-panel, .bottom-panel, button";
    expect(await overflowing(page, parts)).toEqual([]);
    await node(page, "queue:billing").press("Enter");
    await expect(page.getByRole("heading", { name: "billing" })).toBeInViewport();
    await expect.poll(() => nodesInView(page, '[data-node="queue:billing"]')).toBe(1);
    expect(await overflowing(page, parts)).toEqual([]);
  });
}

test("a chart has axes, and reads out the moment under the pointer", async ({ page }) => {
  await openText(page, 'queue q\nproducer p -> "" key=q burst=150 count=150 start=12s');
  await scrubTo(page, 30);
  await openDrawerTab(page, "Charts");
  const depth = page.locator(".depth");
  await expect(depth.locator(".value-axis span")).toHaveText(["200", "100", "0"]);
  await expect(depth.locator(".time-axis span")).toHaveText(["0s", "10s", "20s", "30s"]);
  await depth.locator(".plot").hover();
  await expect(depth.locator(".readout span")).toHaveText([/^0:1[45]\.\d$/, "ready 150", "unacked 0"]);
  await depth.locator(".plot").hover({ position: { x: 20, y: 20 } });
  await expect(depth.locator(".readout")).toContainText("ready 0");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 } });

  test("a form that opens under the picture leaves its nodes where they are", async ({ page }) => {
    await openExample(page);
    const cards = page.locator("[data-node] .card");
    const before = await boxes(cards);
    await node(page, "queue:billing").locator(".name").click({ force: true });
    await expect(page.getByRole("heading", { name: "billing" })).toBeInViewport();
    expect(await boxes(cards)).toEqual(before);
  });

  test("on its side, a form opens beside the picture", async ({ page }) => {
    await page.setViewportSize({ width: 800, height: 390 });
    await openExample(page);
    await node(page, "queue:billing").press("Enter");
    await expect(page.getByRole("heading", { name: "billing" })).toBeInViewport({ ratio: 1 });
    await expect.poll(() => nodesInView(page, '[data-node="queue:billing"]')).toBe(1);
  });

  test("long keys take at most three lines from the picture", async ({ page }) => {
    const keys = Array.from({ length: 8 }, (_, index) => `${"a.very.long.key.".repeat(4)}${index}`);
    await openText(page, `exchange x fanout\nproducer p -> x key=[${keys}] rate=10/s`);
    await scrubTo(page, 5);
    await expect(page.locator(".stage-legend li")).toHaveCount(8);
    expect((await page.locator(".stage-footer").boundingBox()).height).toBeLessThan(70);
    expect(await overflowing(page, ".stage-legend")).toEqual([]);
  });

  const folder = new URL("../../lessons/", import.meta.url);
  for (const file of readdirSync(folder)) {
    const steps = readFileSync(new URL(file, folder), "utf8").match(/^(step|predict|task)\b/gm);
    const name = file.match(/^\w+-\d+-(.*)\.warren$/)[1];
    if (!steps.includes("task")) continue;

    test(`the task of ${name} is in view with its picture, and a form hides neither`, async ({ page }) => {
      await open(page, name);
      for (const step of steps.slice(0, steps.indexOf("task"))) await button(page, step === "step" ? "Next" : "Skip").click();
      await expect(card(page).locator(".lesson-goals")).toBeInViewport({ ratio: 0.99 });
      await button(page, "Pause").click();
      await expect(card(page).locator(".lesson-step > p").first()).toBeInViewport({ ratio: 0.99 });
      await expect.poll(() => nodesInView(page)).toBe(await page.locator("[data-node]").count());
      for (const refusal of await page.locator("[data-callout=refusal] .bubble").all()) await expect(refusal).toBeInViewport({ ratio: 0.99 });

      await page.locator("[data-node]").first().press("Enter");
      await expect(page.locator(".sheet > header h2")).toBeInViewport();
      await expect.poll(() => nodesInView(page, "[data-node][aria-pressed=true]")).toBe(1);
      await expect(card(page).locator(".lesson-goals li").first()).toBeInViewport();
    });
  }
});
