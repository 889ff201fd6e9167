import { button, count, expectText, openText, select, share, showTab, total } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { clock, mark, openDrawerTab, scrubTo, timeline } from "./support/time.mjs";

const SHOP = `exchange orders fanout
bind orders -> jobs
queue jobs dlx="" dlx-key=parked
queue parked
producer p -> orders rate=1/s transient
consumer c <- jobs prefetch=2 ack=never`;

const jobs = (page, name) => count(page, "queue:jobs", name);
const delivery = (page, tag) => page.locator(`.held [data-tag="${tag}"]`);

/** Presses a button that acts on the paused run, and waits for the millisecond in which that happens. */
async function act(page, name, within = page) {
  const before = await clock(page).textContent();
  await button(within, name).click();
  await expect(clock(page)).not.toHaveText(before);
}

test("one held delivery is acked, requeued or rejected", async ({ page }) => {
  await openText(page, SHOP);
  await scrubTo(page, 3);
  await select(page, "consumer:c");
  await act(page, "Ack", delivery(page, 2));
  await expect(total(page, "acked")).toHaveText("1");
  await act(page, "Requeue", delivery(page, 1));
  await expect(delivery(page, 4)).toContainText("#0");
  await act(page, "Reject", delivery(page, 4));
  await expect(count(page, "queue:parked", "ready")).toHaveText("1");
});

test("clients pause and crash, a queue is purged and unbound, and the broker restarts", async ({ page }) => {
  await openText(page, SHOP);
  await scrubTo(page, 4);
  await select(page, "consumer:c");
  await act(page, "Crash");
  await expect(jobs(page, "ready")).toHaveText("5");
  await select(page, "queue:jobs");
  await act(page, "Purge");
  await expect(total(page, "dropped")).toHaveText("5");

  await page.getByRole("tabpanel").getByRole("button", { name: /^orders/ }).click();
  await act(page, "Unbind now");
  await scrubTo(page, 6);
  await expect(total(page, "dropped")).toHaveText("7");
  await act(page, "Bind now");
  await scrubTo(page, 7);
  await expect(jobs(page, "unacked")).toHaveText("1");

  await select(page, "producer:p");
  await act(page, "Pause producer");
  await scrubTo(page, 9);
  await expect(total(page, "published")).toHaveText("8");
  await openDrawerTab(page, "By hand");
  await act(page, "Restart the broker");
  await expect(total(page, "dropped")).toHaveText("8");
});

test("acting in the past replaces what came after", async ({ page }) => {
  await openText(page, SHOP);
  await select(page, "queue:jobs");
  await scrubTo(page, 8);
  await act(page, "Purge");
  await scrubTo(page, 4);
  await act(page, "Purge");
  await expect(mark(page, "manual")).toHaveAttribute("title", "By hand: at 4.001s purge jobs");
  await timeline(page).press("End");
  await expect(clock(page)).toHaveText("0:04.001");
  await scrubTo(page, 10);
  await expect(total(page, "dropped")).toHaveText("3");
});

test("what was done by hand is kept as lines, happens once, and replays from a link", async ({ page, strangersPage }) => {
  await openText(page, SHOP);
  await scrubTo(page, 3);
  await select(page, "consumer:c");
  await act(page, "Reject", delivery(page, 1));
  await act(page, "Crash");
  await showTab(page, "Publish");
  await button(page, "Publish one message").click();
  await openDrawerTab(page, "By hand");
  await button(page.locator(".manual-actions"), "Keep as “at” lines").click();
  await showTab(page, "Text");
  await expectText(page, /at 3.001s reject consumer c tag=1\nat 3.002s crash consumer c\nat 3.003s publish orders\n$/);
  await expect(clock(page)).toHaveText("0:03.003");
  await expect(mark(page, "manual")).toHaveCount(0);

  await strangersPage.goto(await share(page));
  const logs = [];
  for (const viewer of [page, strangersPage]) {
    await scrubTo(viewer, 8);
    await expect(total(viewer, "published")).toHaveText("10");
    await expect(total(viewer, "dead-lettered")).toHaveText("1");
    await openDrawerTab(viewer, "Events");
    await expect(viewer.locator(".log li").first()).toContainText("0:08.000");
    logs.push(await viewer.locator(".log li").allTextContents());
  }
  expect(logs[1]).toEqual(logs[0]);
});
