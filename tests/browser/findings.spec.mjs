import { button, count, expectAtLeast, expectText, fill, openText, play, select } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

const MISROUTED = `exchange orders direct
queue billing
bind orders -> billing order.*
producer shop -> orders key=order.paid
consumer biller <- billing
`;

const finding = (scope, rule) => scope.locator(`[data-rule=${rule}]`);

test("a fault is flagged on the stage, and one click mends it", async ({ page }) => {
  await openText(page, MISROUTED);
  await expect(page.getByRole("img", { name: /has a wildcard, but orders is a direct exchange/ })).toBeVisible();
  await button(page, "1 finding").click();
  const card = finding(page.getByRole("region", { name: "Findings" }), "wildcard_on_direct");
  await expect(card).toContainText("It matches only a key that is spelled exactly like that.");
  await card.getByRole("button", { name: "Make orders a topic exchange" }).click();
  await expect(button(page, "No findings")).toBeVisible();
  await expect(page.locator(".flag")).toHaveCount(0);
  await play(page, 10);
  await expectAtLeast(count(page, "consumer:biller", "acked"), 1);
});

test("a finding appears in the form as it is caused, and its fix is one undo step", async ({ page }) => {
  await openText(page, "queue jobs\n");
  await select(page, "queue:jobs");
  await fill(page, { "Maximum length": "5" });
  const card = finding(page.getByRole("tabpanel"), "no_dead_letter_exchange");
  await card.getByRole("button", { name: "Dead-letter to a new queue, jobs.dead" }).click();
  await expectText(page, 'queue jobs max-length=5 dlx="" dlx-key=jobs.dead\nqueue jobs.dead\n');
  await button(page, "Undo").click();
  await expectText(page, "queue jobs max-length=5\n");
});

test("the button is clear of the picture", async ({ page }) => {
  await page.goto("./");
  await button(page, "Pause").click();
  for (const width of [390, 1200, 1440]) {
    await page.setViewportSize({ width, height: 810 });
    const { x, y, width: across, height } = await button(page, "No findings").boundingBox();
    expect(y + height).toBeLessThanOrEqual((await page.locator(".stage-frame").boundingBox()).y);
    expect(x + across).toBeLessThan(width);
  }
});

test("the list closes at a press elsewhere, and at Escape after a fix", async ({ page }) => {
  await openText(page, MISROUTED);
  const list = page.getByRole("region", { name: "Findings" });
  await button(page, "1 finding").click();
  await expect(list).toBeVisible();
  await button(page, "Reset").click();
  await expect(list).toBeHidden();
  await button(page, "1 finding").click();
  await finding(list, "wildcard_on_direct").getByRole("button", { name: "Make orders a topic exchange" }).click();
  await expect(list).toContainText("found nothing wrong");
  await page.keyboard.press("Escape");
  await expect(list).toBeHidden();
});

test("there is no tick before anything is checked", async ({ page }) => {
  await openText(page, "queue jobs\n");
  const tick = await button(page, "No findings").locator("svg").innerHTML();
  // A lesson is not checked, and hides the button.
  await page.goto("./#learn/headers");
  const unchecked = page.locator('.findings > [aria-label="Check"]');
  await expect(unchecked).toBeAttached();
  expect(await unchecked.locator("svg").innerHTML()).not.toBe(tick);
});

test("a finding names all its subjects, and one click fixes them all", async ({ page }) => {
  await openText(page, "exchange dead fanout\nqueue parked\nbind dead -> parked\nqueue a dlx=daed\nqueue b dlx=daed\nqueue c dlx=daed\n");
  await expect(page.locator(".flag").first()).toBeVisible();
  await button(page, "1 finding").click();
  const card = finding(page.getByRole("region", { name: "Findings" }), "missing_exchange");
  await card.getByText("2 more with the same cause").click();
  await expect(card.getByRole("listitem")).toHaveText([/Line 5: b dead-letters to daed/, /Line 6: c dead-letters to daed/]);
  await card.getByRole("button", { name: "Set dlx=dead, and likewise for 2 more" }).click();
  await expectText(page, /queue a dlx=dead\nqueue b dlx=dead\nqueue c dlx=dead/);
});

test("a line with a mistake keeps the button from saying that all is well", async ({ page }) => {
  await openText(page, "queue jobs\nqueue late ttl=soon\n");
  await button(page, "Not all checked").click();
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("The first is line 2.");
});

test("an edit does not wait for the checks, and checks that fail can be tried again", { tag: "@chromium" }, async ({ page }) => {
  await openText(page, "queue jobs\n");
  await expect(button(page, "No findings")).toBeVisible();
  const requests = [];
  await page.route("**/start-worker.js", (route) => void requests.push(route), { times: 1 });
  await select(page, "queue:jobs");
  await fill(page, { "Maximum length": "5" });
  await expect.poll(() => requests.length).toBe(1);
  await expect(button(page, "Checking…")).toBeVisible();
  await expect(button(page, "Undo")).toBeEnabled();
  await requests[0].abort();
  await button(page, "Not all checked").click();
  await button(page, "Check again").click();
  await expect(button(page, "1 finding")).toBeVisible();
});
