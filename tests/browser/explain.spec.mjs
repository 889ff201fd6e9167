import { button, count, drops, expectAtLeast, expectText, node, openText, play, select, showTab } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { scrubTo } from "./support/time.mjs";

const panel = (page) => page.getByRole("tabpanel");
const lit = (page, glow) =>
  page.locator(`[data-node][data-lit=${glow}]`).evaluateAll((nodes) => nodes.map((one) => one.dataset.node).sort());

const TYPO = `exchange orders topic
queue billing
queue audit
bind orders -> billing order.created
bind orders -> audit user.#
producer shop -> orders key=order.create rate=2/s`;

const RETRY = `queue work dlx="" dlx-key=wait
queue wait ttl=1h dlx="" dlx-key=work
queue other
producer shop -> "" key=work count=1
consumer worker <- work work=100ms fail=100%`;

async function playUntil(page, locator, least) {
  await play(page, 5);
  await expectAtLeast(locator, least);
  await button(page, "Pause").click();
}

test("one click on a drop says which word failed, and one more fixes it", async ({ page }) => {
  await openText(page, TYPO);
  await playUntil(page, drops(page, "exchange:orders"), 1);
  await drops(page, "exchange:orders").click();
  await expect(panel(page)).toContainText('word 2 of the key is "create", where the binding "order.created" wants "created"');
  await expect(panel(page).getByRole("row").last().getByRole("cell")).toHaveText(["", "matches", "does not match"]);
  await expect.poll(() => lit(page, "missed")).toEqual(["queue:billing"]);

  await button(page, 'Make shop publish with the key "order.created"').click();
  await expect(panel(page)).toContainText("Its sender has been changed since");
  await expect(panel(page).getByRole("button", { name: "Change the binding" })).toHaveCount(0);
  await playUntil(page, count(page, "queue:billing", "ready"), 1);
  await showTab(page, "Text");
  await expectText(page, /key=order\.created rate/);
});

test("drops from before an edit say so, until there is another", async ({ page }) => {
  const tally = drops(page, "exchange:orders");
  await openText(page, TYPO);
  await scrubTo(page, 2);
  await expect(tally).toHaveText("no binding matched ×5");
  await tally.click();
  await button(page, 'Make shop publish with the key "order.created"').click();
  await scrubTo(page, 5);
  await expect(tally.locator("text")).toHaveText(["no binding matched ×5", "before the last edit"]);
  await scrubTo(page, 1);
  await expect(tally).toHaveText("no binding matched ×3");
  await scrubTo(page, 5);
  await button(page, "Undo").click();
  await scrubTo(page, 6);
  await expect(tally).toHaveText("no binding matched ×7");
});

test("a waiting message shows its journey, its deaths and its path", async ({ page }) => {
  await openText(page, RETRY);
  await playUntil(page, count(page, "queue:wait", "ready"), 1);
  const row = await node(page, "queue:wait").locator(".slots").boundingBox();
  await page.mouse.click(row.x + row.width - 5, row.y + row.height / 2);
  await expect(panel(page).locator(".steps li")).toHaveText([
    /shop published it/,
    /To work/,
    /Delivered to worker/,
    /0:00\.100worker rejected it from work/,
    /To wait/,
    /It waits in wait, first in line/,
  ]);
  await expect(panel(page).locator(".death")).toContainText('reason"rejected"');
  await expect.poll(() => lit(page, "path")).toEqual(["consumer:worker", "exchange:", "producer:shop", "queue:wait", "queue:work"]);

  await select(page, "queue:other");
  await expect(panel(page)).toContainText("misses other: the default exchange delivers only to the queue that the key names");
  await showTab(page, "Details");
  await expect(page.locator("[data-lit]")).toHaveCount(0);
});

test("a dot can be clicked before its message arrives", { tag: "@chromium" }, async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openText(page, TYPO.replace("order.create ", "order.created "));
  const edge = await page.locator("[data-link=publish] .line").boundingBox();
  await page.mouse.click(edge.x + edge.width / 2, edge.y + edge.height / 2);
  await expect(panel(page)).toContainText('To billing from orders, by the binding "order.created"');
  await expect(page.locator("[data-total=published]")).toHaveText("0");
});

test("the keyboard reaches a message that is gone", async ({ page }) => {
  await openText(page, TYPO.replace("order.create ", '"order.created " count=1 '));
  await playUntil(page, drops(page, "exchange:orders"), 1);
  await showTab(page, "Explain");
  await panel(page).getByRole("button", { name: "no binding matched" }).press("Enter");
  await expect(panel(page).getByRole("heading", { level: 2 })).toBeFocused();
  await expect(panel(page)).toContainText('the key "order.created␣" has a space in it');
  await panel(page).getByRole("button", { name: "audit", exact: true }).press("Enter");
  await expect(panel(page)).toContainText("It misses audit");
});

test("the key tester lights queues as keys and headers are typed, and publishes nothing", async ({ page }) => {
  await openText(page, `${TYPO}\nexchange files headers\nqueue print\nbind files -> print headers={pages=3}`);
  await showTab(page, "Explain");
  await button(page, "Test a key").click();
  await expect(panel(page)).toContainText("Reaches no queue");
  await page.getByLabel("Key to test").press("End");
  await page.keyboard.type("d");
  await expect.poll(() => lit(page, "path")).toEqual(["exchange:orders", "queue:billing"]);

  await page.getByLabel("Exchange to test").selectOption("files");
  await page.getByLabel("Headers to test").fill('pages="3"');
  await expect(panel(page)).toContainText('is the text "3", where the binding wants the integer 3');
  await page.getByLabel("Headers to test").fill("pages={");
  await expect(panel(page).getByRole("status")).toBeVisible();
  await page.getByLabel("Headers to test").fill("pages=3");
  await expect.poll(() => lit(page, "path")).toEqual(["exchange:files", "queue:print"]);
  await expect(page.locator("[data-total=published]")).toHaveText("0");
});

test("a growing queue says why, on the stage and in its panel", async ({ page }) => {
  await openText(page, 'queue jobs\nproducer p -> "" key=jobs rate=10/s\nconsumer c <- jobs prefetch=1 work=250ms');
  await scrubTo(page, 20);
  await expect(node(page, "queue:jobs").locator(".growth")).toContainText("too slow");
  await select(page, "queue:jobs");
  await expect(panel(page)).toContainText("messages come in at 10/s, and leave at only 4/s");
});

test("the queue that is asked about stays open while a key is typed", async ({ page }) => {
  await page.goto("./");
  await showTab(page, "Explain");
  await button(page, "Test a key").click();
  const row = page.locator(".tested > li > button", { hasText: /^failed/ });
  await row.click();
  await expect(row).toHaveAttribute("aria-expanded", "true");
  await page.getByLabel("Key to test").fill("order.sent");
  await expect(page.getByText("Queues reached: 1 of 3")).toBeVisible();
  await expect(row).toHaveAttribute("aria-expanded", "true");
});
