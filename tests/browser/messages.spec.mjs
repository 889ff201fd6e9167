import { button, drops, enter, field, node, openText, select, showTab } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { openDrawerTab, scrubTo } from "./support/time.mjs";

const panel = (page) => page.getByRole("tabpanel").first();

async function headOf(page, queue) {
  const row = await node(page, `queue:${queue}`).locator(".slots").boundingBox();
  return [row.x + row.width - 5, row.y + row.height / 2];
}

test("a body and its properties show on hover, in the journey and in the log, as text", async ({ page }) => {
  await openText(page, `queue hello\nproducer sender -> "" key=hello count=1 body="Hello <b>World</b>!" content-type=text/plain`);
  await scrubTo(page, 2);
  await page.mouse.move(...(await headOf(page, "hello")));
  await expect(page.locator(".stage-details")).toHaveText('#0 hello Hello <b>World</b>! content_type: "text/plain"');
  await page.mouse.click(...(await headOf(page, "hello")));
  await expect(panel(page).locator(".message-body pre")).toHaveText("Hello <b>World</b>!");
  await expect(panel(page).locator(".properties dt")).toHaveText(["content_type", "delivery_mode"]);
  await openDrawerTab(page, "Events");
  await expect(page.locator(".log .gist").last()).toHaveText('Hello <b>World</b>! · content_type="text/plain"');
});

test("the Publish form sends a JSON body as typed", async ({ page }) => {
  await openText(page, "queue orders");
  await showTab(page, "Publish");
  await enter(field(page, "Body"), '{"id": 7}');
  await scrubTo(page, 1);
  await showTab(page, "Explain");
  await expect(panel(page).locator(".recent .gist .note").first()).toHaveText('{"id": 7}');
});

test("a timeout shows on the client, and leads from the request to its late reply", async ({ page }) => {
  await openText(
    page,
    `queue prices
queue replies exclusive server-named
producer shop -> "" key=prices count=2 reply-to=replies timeout=2500ms
consumer pricer <- prices prefetch=1 work=2s reply`,
  );
  await scrubTo(page, 6);
  await expect(page.getByRole("button", { name: "pricer replies to replies" })).toBeAttached();
  await expect(node(page, "producer:shop")).toContainText("replies: 1");
  await select(page, "producer:shop");
  await showTab(page, "Details");
  await expect(panel(page).locator(".outcomes dd")).toHaveText(["2", "0", "0", "1", "0", "1", "1", "0"]);
  await drops(page, "producer:shop").click();
  await button(page, "Its request: message 1").click();
  await expect(panel(page).locator(".ends")).toContainText("shop gave up after 2.5s with no reply. At that moment: pricer is working on it.");
  await expect(panel(page).locator(".ends")).toContainText("It came 500ms after shop had given up");
});

test("on a phone, nothing covers the zoom buttons while a journey is open", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openText(page, `queue prices\nproducer shop -> "" key=prices count=1 reply-to=amq.rabbitmq.reply-to timeout=1s`);
  await scrubTo(page, 2);
  await drops(page, "producer:shop").click();
  await expect(page.locator(".journey-head")).toBeVisible();
  for (const zoom of await page.locator(".stage-zoom button").all()) await zoom.click({ trial: true });
  await expect(page.locator(".transport .versions")).toBeHidden();
});
