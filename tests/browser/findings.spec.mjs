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
  await button(page, "2 findings").click();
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
