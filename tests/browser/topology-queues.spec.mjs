// The kinds of queue, exchange and consumer: each is set in the forms, and seen on the stage.
import { count, drops, expectAtLeast, field, fill, node, select } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { addEvent, callout, deselect, edge, live, openOverview, unfold } from "./support/rules.mjs";
import { scrubTo } from "./support/time.mjs";

const JOBS = `queue jobs\nat 0s publish "" key=jobs count=5\n`;

test("a restart says what was lost, and a queue that is gone looks it", async ({ page }) => {
  await openOverview(page, `${JOBS}queue kept\nconsumer worker <- kept recover=1h`);
  await select(page, "queue:jobs");
  await unfold(page);
  await field(page, "Transient").check();
  await deselect(page);
  await addEvent(page, "Restart the broker");
  await fill(page, { Time: "1s" });
  await scrubTo(page, 2);
  await expect(page.locator(".stage-notice")).toHaveText("The broker restarted at 1s. Messages lost: 5. Queues lost: 1.");
  await expect(node(page, "queue:jobs")).toHaveAttribute("data-state", "gone");
  await expect(drops(page, "queue:jobs")).toContainText("lost in a restart ×5");
  await expect(drops(page, "consumer:worker")).toHaveText("reconnecting");
});

test("a stream has its own fields, keeps what is read, and shows each reader's offset", async ({ page }) => {
  await openOverview(page, `${JOBS}consumer reader <- jobs start=1s recover=100ms`);
  await select(page, "queue:jobs");
  await expect(field(page, "Keeps messages for")).toHaveCount(0);
  await fill(page, { Type: "stream", "Keeps messages for": "1h" });
  await expect(field(page, "Message TTL")).toHaveCount(0);
  await scrubTo(page, 2);
  await expect(callout(page, "refusal")).toContainText("A stream's consumer must set a prefetch.");
  await select(page, "consumer:reader");
  await fill(page, { "Stream offset": "2", Prefetch: "1" });
  await scrubTo(page, 3);
  await expect(count(page, "consumer:reader", "acked")).toHaveText("3");
  await expect(live(page, "consumer:reader")).toHaveText("next offset 5");
  await expect(live(page, "queue:jobs")).toHaveText("offsets 0–4");
});

test("a declaration that the type does not allow is refused at its queue", async ({ page }) => {
  await openOverview(page, "queue jobs max-priority=5");
  await select(page, "queue:jobs");
  await fill(page, { Type: "quorum" });
  await expect(callout(page, "refusal")).toContainText("PRECONDITION_FAILED - invalid arg 'x-max-priority'");
  await fill(page, { "Highest priority": "" });
  await expect(callout(page, "refusal")).toHaveCount(0);
  await expect(node(page, "queue:jobs")).toContainText("delivery limit 20");
});

test("an at-least-once queue keeps dead letters that have nowhere to go", async ({ page }) => {
  await openOverview(page, `${JOBS}exchange dead fanout`);
  await select(page, "queue:jobs");
  await fill(page, {
    Type: "quorum",
    "Message TTL": "1s",
    "Dead-letter exchange": "dead",
    "When full": "reject-publish",
    "Dead-letter guarantee": "at-least-once",
  });
  await scrubTo(page, 2);
  await expect(live(page, "queue:jobs")).toHaveText("dead letters kept: 5");
});

test("the single active consumer is marked, and another takes over", async ({ page }) => {
  await openOverview(page, `${JOBS}consumer a <- jobs recover=1h\nconsumer b <- jobs`);
  await select(page, "queue:jobs");
  await unfold(page);
  await field(page, "Single active consumer").check();
  await expect(edge(page, "consume").locator(".label")).toHaveText(["active", "standby"]);
  await deselect(page);
  await addEvent(page, "Crash a consumer or producer");
  await fill(page, { Time: "1s" });
  await scrubTo(page, 2);
  await expect(edge(page, "consume").locator(".label")).toHaveText(["standby", "active"]);
});

test("an exclusive queue has the name that the broker made up, and goes with its consumer", async ({ page }) => {
  await openOverview(page, "queue replies\nconsumer caller <- replies recover=1h\nat 1s crash consumer caller");
  await select(page, "queue:replies");
  await unfold(page);
  await field(page, "Exclusive").check();
  await field(page, "Named by the broker").check();
  await expect(node(page, "queue:replies")).toContainText(/amq\.gen-.*exclusive/);
  await scrubTo(page, 2);
  await expect(node(page, "queue:replies")).toHaveAttribute("data-state", "gone");
});

test("a delayed exchange shows what it holds, and a hash exchange its weights", async ({ page }) => {
  await openOverview(page, "exchange e\nqueue q\nbind e -> q 3\nat 0s publish e key=3 count=4 headers={x-delay=3600000}");
  await select(page, "exchange:e");
  await fill(page, { Type: "x-consistent-hash" });
  await expect(edge(page, "bind").locator(".label")).toHaveText("weight 3");
  await expect(field(page, "Header to hash")).toBeVisible();
  await fill(page, { Type: "x-delayed-message" });
  await expect(field(page, "Routes as")).toHaveValue("direct");
  await scrubTo(page, 2);
  await expect(live(page, "exchange:e")).toHaveText("holding 4");
});

test("a consumer that forwards and retries has an edge for each", async ({ page }) => {
  await openOverview(page, `${JOBS}queue done\nqueue later\nconsumer worker <- jobs work=100ms fail=50%`);
  await select(page, "consumer:worker");
  await unfold(page);
  await fill(page, {
    "Forwards to": "(default exchange)",
    "Forwarding key": "done",
    "Retries through": "(default exchange)",
    "Key for each retry": "later",
  });
  await expect(edge(page, "forward")).toHaveAccessibleName("worker forwards to done");
  await expect(edge(page, "retry")).toHaveAccessibleName("worker retries through later");
  await scrubTo(page, 2);
  await expectAtLeast(count(page, "queue:done", "ready"), 1);
  await expectAtLeast(count(page, "queue:later", "ready"), 1);
});

test("a consumer that retries shows its failures", async ({ page }) => {
  await openOverview(page, `${JOBS}queue later\nconsumer worker <- jobs fail=100% retry="" retry-keys=later`);
  await scrubTo(page, 2);
  await expect(drops(page, "consumer:worker")).toHaveText("failed ×5");
});

test("an auto-ack consumer shows what it has lost", async ({ page }) => {
  await openOverview(page, `${JOBS}consumer worker <- jobs fail=100%`);
  await select(page, "consumer:worker");
  await fill(page, { Acknowledgement: "auto" });
  await scrubTo(page, 2);
  await expect(drops(page, "consumer:worker")).toHaveText("lost after auto-ack ×5");
});
