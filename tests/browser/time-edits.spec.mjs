// The run stays what the text says, through edits, rewinds and actions by hand.
import { button, count, drops, editor, expectText, field, fill, node, openText, select, showTab, total } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { clock, mark, openDrawerTab, scrubTo } from "./support/time.mjs";

const JOBS = `queue jobs dlx="" dlx-key=parked
queue parked
producer p -> "" key=jobs
consumer c <- jobs prefetch=3 ack=never`;

const delivery = (page, tag) => page.locator(`.held [data-tag="${tag}"]`);

async function rewrite(page, text) {
  await showTab(page, "Text");
  await editor(page).fill(text);
  await editor(page).blur();
}

test("messages flow through an auto-delete exchange after its queue is deleted and brought back", async ({ page }) => {
  await openText(page, "exchange ex fanout auto-delete\nqueue q\nbind ex -> q\nproducer p -> ex");
  await scrubTo(page, 2);
  await select(page, "queue:q");
  await page.keyboard.press("Delete");
  await expect(node(page, "queue:q")).toHaveCount(0);
  await button(page, "Undo").click();
  await scrubTo(page, 5);
  await expect(count(page, "queue:q", "ready")).toHaveText("3");
});

test("a refused queue stops, and has its messages again once its line is mended", async ({ page }) => {
  const text = 'queue q ttl=1h\nproducer p -> "" key=q';
  await openText(page, text);
  await scrubTo(page, 2);
  await rewrite(page, text.replace("ttl", "stream ttl"));
  await expect(node(page, "queue:q")).toHaveAttribute("data-state", "refused");
  await expect(page.locator("[data-callout]")).toContainText(/set\s*aside.*mended:\s*3\./);
  await rewrite(page, text);
  await expect(count(page, "queue:q", "ready")).toHaveText("3");
});

test("an action after Previous event replaces the one that was stepped over", async ({ page }) => {
  await openText(page, JOBS);
  await scrubTo(page, 4);
  await select(page, "consumer:c");
  await button(delivery(page, 1), "Ack").click();
  await expect(total(page, "acked")).toHaveText("1");
  await button(page, "Previous event").click();
  await button(delivery(page, 1), "Reject").click();
  await expect(total(page, "dead-lettered")).toHaveText("1");
  await expect(total(page, "acked")).toHaveText("0");
  await expect(mark(page, "manual")).toHaveAttribute("title", "By hand: at 4.001s reject consumer c tag=1");
});

test("a double click settles one message, and no row moves under the pointer", async ({ page }) => {
  await openText(page, JOBS);
  await scrubTo(page, 4);
  await select(page, "consumer:c");
  const place = await delivery(page, 2).boundingBox();
  await button(delivery(page, 1), "Reject").dblclick();
  await expect(delivery(page, 4)).toBeVisible();
  expect(await delivery(page, 2).boundingBox()).toEqual(place);
  await expect(total(page, "dead-lettered")).toHaveText("1");
});

test("Publish sends at once at 60×", async ({ page }) => {
  await openText(page, "queue q");
  await scrubTo(page, 5);
  await page.getByLabel("Speed").selectOption("60×");
  await showTab(page, "Publish");
  await button(page, "Publish one message").click();
  await expect(count(page, "queue:q", "ready")).toHaveText("1");
  await expect(clock(page)).toHaveText("0:05.001");
});

test("a link to a moment shows both people the same run after traffic is added and edited", async ({ page, strangersPage }) => {
  await openText(page, "queue q");
  await scrubTo(page, 9);
  await rewrite(page, 'queue q\nproducer p -> "" key=q rate=1/s');
  await expect(clock(page)).toHaveText("0:00.000");
  await scrubTo(page, 3);
  await rewrite(page, 'queue q\nproducer p -> "" key=q rate=2/s');
  await select(page, "queue:q");
  await button(page, "Purge").click();
  await scrubTo(page, 6);
  await button(page, "Share").click();
  await page.getByLabel(/Open paused at/).check();
  const link = page.getByRole("dialog").getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/&at=6s/);
  await strangersPage.goto(await link.inputValue());
  for (const viewer of [page, strangersPage]) {
    await expect(total(viewer, "published")).toHaveText("13");
    await expect(total(viewer, "dropped")).toHaveText("7");
  }
});

test("a bound queue that has expired says so", async ({ page }) => {
  await openText(page, "queue q expires=2s\nbind amq.fanout -> q");
  await scrubTo(page, 6);
  await expect(node(page, "queue:q")).toHaveAttribute("data-state", "gone");
  await expect(drops(page, "queue:q")).toHaveText("expired");
});

test("before its rename, a queue opens its form and takes an edit", async ({ page }) => {
  await openText(page, "queue q");
  await scrubTo(page, 4);
  await select(page, "queue:q");
  await fill(page, { Name: "jobs" });
  await scrubTo(page, 2);
  await button(page.getByRole("tabpanel"), "Close").click();
  await select(page, "queue:q");
  await expect(field(page, "Name")).toHaveValue("jobs");
  await fill(page, { "Maximum length": "3" });
  await expectText(page, /queue jobs max-length=3/);
});

test("charts and shares keep their past when a queue is declared again", async ({ page }) => {
  await openText(page, `queue q transient auto-delete\nproducer p -> "" key=q burst=20 count=20\nat 3s restart
at 8s publish "" key=q count=2\nconsumer a <- q prefetch=1 work=1s\nconsumer b <- q prefetch=1 work=1s`);
  await scrubTo(page, 12);
  await openDrawerTab(page, "Charts");
  await expect(page.locator('[data-chart="q"] .depth .peak')).toHaveText("peak 18");
  await openDrawerTab(page, "Consumers");
  await expect(page.locator(".consumers .share")).toHaveText(["50%", "50%"]);
});

test("before a rename, an edge opens its form and can be deleted", async ({ page }) => {
  await openText(page, "exchange e\nqueue q\nbind e -> q k\nconsumer c <- q");
  await scrubTo(page, 4);
  await rewrite(page, "exchange in\nqueue jobs\nbind in -> jobs k\nconsumer c <- jobs");
  await scrubTo(page, 2);
  await page.locator("[data-link=bind]").press("Enter");
  await expect(field(page, "Binding key")).toHaveValue("k");
  await expect(page.locator("[data-link=bind]")).toHaveAttribute("aria-pressed", "true");
  await expect(button(page, "Unbind now")).toBeVisible();
  await page.locator("[data-link=consume]").press("Delete");
  await expectText(page, /consumer c$/);
});

test("a click that commits a new name still acts on the node", async ({ page }) => {
  await openText(page, JOBS);
  await scrubTo(page, 4);
  await select(page, "queue:jobs");
  await field(page, "Name").fill("work");
  await button(page, "Purge").click();
  await expect(total(page, "dropped")).toHaveText("2");
  await select(page, "consumer:c");
  await field(page, "Name").fill("worker");
  await button(delivery(page, 1), "Ack").click();
  await expect(total(page, "acked")).toHaveText("1");
});

test("a link to a moment has no password from a publish by hand", async ({ page }) => {
  await openText(page, "queue q");
  await showTab(page, "Publish");
  await fill(page, { "Routing key": "amqp://bob:hunter2@host" });
  await button(page, "Share").click();
  await page.getByLabel(/Open paused at/).check();
  const link = page.getByRole("dialog").getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/&at=/);
  await page.goto(await link.inputValue());
  await expectText(page, /publish "" key="amqp:..removed-1@host"/);
  // The page would say so if it had only now replaced the password.
  await expect(page.getByText("A password was replaced")).toHaveCount(0);
});
