import { button, expectText, openText, select } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { openDrawerTab, scrubTo } from "./support/time.mjs";

const JOBS = `queue jobs
producer app -> "" key=jobs rate=12/s
consumer worker <- jobs instances=2 prefetch=1 work=100ms round-trip=400ms`;

const drawer = (page) => page.getByRole("region", { name: "Activity" });
const column = (page, value) => page.locator(`.sweep-chart [data-value="${value}"]`);

test("a stack is scaled and crashed by hand, and that is kept as lines", async ({ page }) => {
  await openText(page, JOBS);
  await scrubTo(page, 2);
  await select(page, "consumer:worker");
  await page.getByLabel("At a time").fill("3");
  await button(page, "Add 3").click();
  await expect(page.locator("svg").getByText("5 of 5 running")).toBeVisible();
  await button(page, "Crash 3").click();
  await expect(page.locator("svg").getByText("2 of 5 running")).toBeVisible();
  await page.locator(".by-hand .keep").click();
  await expectText(page, /scale consumer worker instances=5\s*at \S+ crash consumer worker instances=3/);
});

test("latencies follow the shown moment", async ({ page }) => {
  await openText(page, JOBS.replace("prefetch=1", "prefetch=5"));
  await scrubTo(page, 5);
  await openDrawerTab(page, "Latency");
  await expect(page.locator("[data-queue=jobs] td").nth(3)).toHaveText("300ms");
});

test("latencies list each subscriber's own queue, and no reply queue", async ({ page }) => {
  await openText(
    page,
    `queue mine exclusive server-named
queue replies exclusive server-named
bind amq.fanout -> mine
producer app -> amq.fanout reply-to=replies
consumer reader <- mine instances=2 work=100ms reply`,
  );
  await scrubTo(page, 2);
  await openDrawerTab(page, "Latency");
  await expect(page.locator(".latencies tbody th")).toHaveText(["mine #1", "mine #2"]);
});

test("on a phone, a sweep's answer needs no scrolling inside the drawer", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openText(page, JOBS);
  await openDrawerTab(page, "Sweep");
  await page.getByLabel("Values").fill("2,3");
  await button(page, "Run the sweep").click();
  await expect(drawer(page).getByRole("status")).toContainText("keep up");
  expect(await page.locator(".drawer-panel").evaluate((sheet) => sheet.scrollHeight - sheet.clientHeight)).toBe(0);
});

test("a sweep charts each value, and a click applies one", async ({ page }) => {
  await openText(page, JOBS);
  await openDrawerTab(page, "Sweep");
  await page.getByLabel("Values").fill("1..5");
  await button(page, "Run the sweep").click();
  await expect(drawer(page).getByRole("status")).toContainText("keep up at 3 of 5 values, first at 3");
  await expect(column(page, 1)).toHaveAccessibleName(/throughput 4\/s.*behind by/);
  await column(page, 4).click();
  await expect(column(page, 4)).toHaveAttribute("aria-pressed", "true");
  await openDrawerTab(page, "Latency");
  await openDrawerTab(page, "Sweep");
  await expect(drawer(page).getByRole("status")).toContainText("keep up");
  await expectText(page, /prefetch=4/);
});

test("a sweep is stopped, and says what it cannot read", async ({ page }) => {
  await openText(page, JOBS.replace("prefetch=1", "prefetch=9"));
  await openDrawerTab(page, "Sweep");
  await page.getByLabel("Values").fill("8,9");
  await page.getByLabel("Each run").fill("300d");
  await button(page, "Run the sweep").click();
  await expect(drawer(page).getByRole("status")).toHaveText("Played 0 of 2…");
  await button(drawer(page), "Stop").click();
  await expect(drawer(page).getByRole("status")).toHaveText("Stopped after 0 of 2.");
  await page.getByLabel("Values").fill("9..1");
  await button(page, "Run the sweep").click();
  await expect(drawer(page).getByRole("alert")).toContainText("is not a range");
});
