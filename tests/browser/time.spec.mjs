import { button, count, editor, enter, field, node, numberIn, openText, play, select, showTab, total } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { clock, mark, openDrawerTab, scrubTo, timeline } from "./support/time.mjs";

const FILLING = 'queue jobs\nproducer p -> "" key=jobs rate=1/s';
const LOSING = `exchange orders direct
bind orders -> jobs job
queue jobs ttl=3333ms dlx="" dlx-key=parked
queue parked
producer p -> orders key=job rate=1/s
at 7.25s publish orders key=typo`;

const journey = (page) => page.getByRole("complementary").getByRole("heading", { level: 2 });
const ready = (page, queue = "jobs") => count(page, `queue:${queue}`, "ready");

test("dragging along the timeline goes forth and back", async ({ page }) => {
  await openText(page, FILLING);
  const box = await page.locator(".track").boundingBox();
  const over = (seconds) => page.mouse.move(box.x + (box.width * seconds) / 30, box.y + 2, { steps: 3 });
  await over(20.5);
  await page.mouse.down();
  await expect(ready(page)).toHaveText("21");
  await over(5.5);
  await expect(ready(page)).toHaveText("6");
  await page.mouse.up();
  await over(12);
  await expect(clock(page)).toContainText("0:05.");
  await button(page, "Go to latest").click();
  await expect(ready(page)).toHaveText("21");
});

test("the keyboard moves by time, by event and by mark", async ({ page }) => {
  await openText(page, LOSING);
  await scrubTo(page, 10);
  const moves = [
    ["ArrowLeft", "0:09.500"],
    ["Shift+ArrowLeft", "0:09.333"],
    ["Shift+ArrowRight", "0:10.000"],
    ["Home", "0:00.000"],
    ["PageDown", "0:03.333"],
    ["PageDown", "0:04.333"],
    ["PageUp", "0:03.333"],
    ["End", "0:10.000"],
  ];
  for (const [key, time] of moves) {
    await timeline(page).press(key);
    await expect(clock(page), key).toHaveText(time);
  }
  await button(page, "Previous event").click();
  await expect(clock(page)).toHaveText("0:09.333");
  await button(page, "Step").click();
  await expect(clock(page)).toHaveText("0:10.000");
});

test("a mark leads to the very moment of its drop", async ({ page }) => {
  await openText(page, LOSING);
  await scrubTo(page, 10);
  await expect(mark(page, "dead-letter")).toHaveCount(7);
  await expect(mark(page, "line")).toHaveAttribute("title", "at 7.25s publish orders key=typo");
  await mark(page, "drop").click();
  await expect(clock(page)).toHaveText("0:07.250");
  await expect(total(page, "dropped")).toHaveText("1");
  await expect(journey(page)).toContainText("typo");
});

test("the past shows the scenario of its time, and an edit there continues from there", async ({ page }) => {
  await openText(page, FILLING);
  await scrubTo(page, 10);
  await editor(page).fill(`queue extra\n${FILLING}`);
  await editor(page).blur();
  await expect(mark(page, "edit")).toHaveCount(1);
  await scrubTo(page, 4);
  await expect(node(page, "queue:extra")).toHaveCount(0);
  await expect(page.getByText(/^This is before your last edit/)).toBeVisible();
  await scrubTo(page, 12);
  await expect(node(page, "queue:extra")).toBeVisible();

  await scrubTo(page, 4);
  await select(page, "queue:jobs");
  await enter(field(page, "Maximum length"), "2");
  await expect(node(page, "queue:extra")).toBeVisible();
  await timeline(page).press("End");
  await expect(clock(page)).toHaveText("0:04.000");
  await expect(ready(page)).toHaveText("2");
});

test("the run pauses exactly on a drop or a dead letter", async ({ page }) => {
  await openText(page, LOSING);
  await openDrawerTab(page, "Drops");
  await page.getByLabel("Pause on a drop").check();
  await play(page, 60);
  await expect(page.getByText("Paused on a drop at orders: no binding matched.")).toBeVisible();
  await expect(clock(page)).toHaveText("0:07.250");
  await expect(journey(page)).toContainText("typo");

  await page.getByLabel("Pause on a dead letter").check();
  await button(page, "Reset").click();
  await play(page, 60);
  await expect(page.getByText("Paused on a dead letter from jobs: expired.")).toBeVisible();
  await expect(clock(page)).toHaveText("0:03.333");
  await expect(total(page, "dead-lettered")).toHaveText("1");
  await button(page, "Go on without pausing").click();
  await expect.poll(() => numberIn(total(page, "published"))).toBeGreaterThan(20);
});

test("charts give depth, rates, and each consumer's share and wait", async ({ page }) => {
  const consumers = "consumer fast <- jobs prefetch=1 work=250ms\nconsumer slow <- jobs prefetch=2 work=1s";
  await openText(page, `queue jobs\nproducer p -> "" key=jobs rate=10/s\n${consumers}`);
  await scrubTo(page, 30);
  await openDrawerTab(page, "Charts");
  await expect(page.locator("[data-chart=jobs] .series")).toHaveText(["ready 150", "unacked 3", "in 10/s", "out 5/s"]);
  await openDrawerTab(page, "Consumers");
  await expect(page.locator("[data-consumer=fast] td")).toHaveText([/79%|80%/, "0s", "100%"]);
  await expect(page.locator("[data-consumer=slow] td")).toHaveText([/2[01]%/, /9\d\dms/, "100%"]);
});

test("the log filters by event, node and key, and follows a rewind", async ({ page }) => {
  await openText(page, LOSING);
  await scrubTo(page, 8);
  await openDrawerTab(page, "Events");
  const lines = page.locator(".log li");
  await page.getByLabel("Filter by key").fill("typo");
  await expect(lines).toHaveText([/dropped.*orders.*no binding matched/, /published/]);
  await page.getByLabel("Filter by key").fill("");
  await page.getByLabel("Filter by event").selectOption("queued");
  await page.getByLabel("Filter by node").selectOption("parked (queue)");
  await expect(lines).toHaveCount(5);
  await lines.getByRole("button", { name: "0:04.333" }).click();
  await expect(clock(page)).toHaveText("0:04.333");
  await expect(lines).toHaveCount(2);
});

test("the dropped total opens the tally, which leads to an example", async ({ page }) => {
  await openText(page, LOSING);
  await scrubTo(page, 8);
  await total(page, "dropped").click();
  await expect(page.locator(".losses .row")).toHaveText([/^1no binding matched, at orders/, /^5jobs/]);
  await page.locator(".losses .row").first().click();
  await expect(journey(page)).toContainText("typo");
});

test("expect lines are marked and listed with their verdicts", async ({ page }) => {
  await openText(page, `${FILLING}\nat 2s expect queue jobs ready=3\nat 5s expect queue jobs ready=0`);
  await expect(mark(page, "holds")).toHaveCount(1);
  await expect(mark(page, "fails")).toHaveCount(1);
  await openDrawerTab(page, "Checks");
  await page.getByRole("button", { name: /^Fails.*ready=0.*6/ }).click();
  await expect(ready(page)).toHaveText("6");
  await showTab(page, "Text");
  await editor(page).fill(FILLING);
  await expect(page.getByRole("tab", { name: "Checks" })).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test("a tap moves through time, and nothing overflows", { tag: "@chromium" }, async ({ page }) => {
    await openText(page, LOSING);
    await timeline(page).tap();
    await expect(clock(page)).toHaveText(/0:1[45]\./);
    for (const sheet of ["Charts", "Consumers", "Events", "Drops", "By hand"]) {
      await openDrawerTab(page, sheet);
      const fits = (element) => element.scrollWidth <= element.clientWidth;
      expect([await page.locator("html").evaluate(fits), await page.locator(".drawer-panel").evaluate(fits)]).toEqual([true, true]);
    }
  });
});

test.describe("in Chinese, on a small laptop", () => {
  test.use({ locale: "zh-CN", viewport: { width: 1024, height: 768 } });

  test("the controls, the totals and the Activity button share one row", async ({ page }) => {
    await page.goto("./");
    const [controls, activity] = await Promise.all([".controls", ".activity"].map((part) => page.locator(part).boundingBox()));
    expect(activity.y).toBe(controls.y);
    expect(activity.height).toBe(controls.height);
  });
});
