// Names that several lines share: renaming one, wiring to one, and a mistake in its declaration.
import { button, connect, count, expectText, fill, openText, select, showTab, total } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { callout } from "./support/rules.mjs";
import { clock, openDrawerTab, scrubTo } from "./support/time.mjs";

test("an ack by hand follows the consumer's new name into the text", async ({ page }) => {
  await openText(page, 'queue jobs\nproducer p -> "" key=[jobs, jobs]\nconsumer c <- jobs prefetch=2 ack=never');
  await scrubTo(page, 3);
  await select(page, "consumer:c");
  await button(page.locator('.held [data-tag="1"]'), "Ack").click();
  await expect(clock(page)).toHaveText("0:03.001");
  await fill(page, { Name: "worker" });
  await select(page, "queue:jobs");
  await fill(page, { Name: "tasks" });

  await openDrawerTab(page, "By hand");
  await expect(page.locator(".manual-actions code")).toHaveText("at 3.001s ack consumer worker tag=1");
  await button(page.locator(".manual-actions"), "Keep as “at” lines").click();
  await expectText(page, /key=\[tasks, tasks\]\nconsumer worker <- tasks .*\n\nat 3.001s ack consumer worker tag=1\n$/);
  await scrubTo(page, 5);
  await expect(total(page, "acked")).toHaveText("1");
  await expect(total(page, "dropped")).toHaveText("0");
});

test("a drag from a producer that has an exchange to a queue feeds both queues", async ({ page }) => {
  await openText(page, "exchange ex topic\nqueue a\nqueue b\nbind ex -> a a.*\nproducer p -> ex key=a.b count=3 start=1s");
  await connect(page, "producer:p", "queue:b");
  await scrubTo(page, 5);
  for (const queue of ["a", "b"]) await expect(count(page, `queue:${queue}`, "ready")).toHaveText("3");
  await expect(total(page, "dropped")).toHaveText("0");
});

test("a typo in a declaration is the only line marked", async ({ page }) => {
  await openText(page, "exchange orders topik\nqueue billing\nbind orders -> billing a\nproducer shop -> orders key=a");
  await scrubTo(page, 2);
  await showTab(page, "Text");
  await expect(page.getByRole("tabpanel")).toContainText("Did you mean topic?");
  await expect(page.getByRole("tabpanel")).not.toContainText("NOT_FOUND");
  await expect(callout(page, "refusal")).toHaveCount(0);
});
