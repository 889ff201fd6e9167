import { button, count, drops, node, showTab, textOf, total } from "./support/app.mjs";
import { expect } from "./support/fixtures.mjs";
import { test } from "./support/serve.mjs";

const panel = (page) => page.getByRole("tabpanel");

const SHOP = `channel = connect("shop")
channel.exchange_declare("orders", "topic", durable=True)
channel.queue_declare("billing", durable=True, arguments={"x-message-ttl": 1800000})
channel.queue_bind("billing", "orders", "order.created")
for key in ["order.created", "order.craeted"]:
    channel.basic_publish("orders", key, "card 4111", pika.BasicProperties(headers={"token": "hunter2"}))
channel.connection.close()`;

test("a pika script with a mistyped key: the drop, its cause, and the link", async ({ page, server }) => {
  const cause = 'word 2 of the key is "craeted", where the binding "order.created" wants "created"';
  await server.start();
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(server.url);
  await expect(page.locator(".how-to-connect")).toContainText(server.amqp);
  await server.pika(SHOP);

  await expect(node(page, "producer:shop")).toBeVisible();
  await expect(count(page, "queue:billing", "ready")).toHaveText("1");
  const keyAndCause = page.locator(".recent li", { hasText: "order.craeted" }).locator("code, .state span");
  await expect.poll(() => keyAndCause.evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth))).toEqual([0, 0]);
  await drops(page, "exchange:orders").click();
  await expect(panel(page)).toContainText(cause);
  await expect(panel(page)).toContainText("hunter2");
  await page.locator(".findings > button").click();
  await expect(page.locator('.finding[data-rule="unroutable_key"]')).toContainText("order.craeted");
  await expect(page.locator('.finding[data-rule="unroutable_key"] .severity')).toHaveText("Fault");
  await page.keyboard.press("Escape");
  await expect(page.locator(".fix, .palette")).toHaveCount(0);
  expect(server.output()).toContain('key "order.craeted" at exchange orders: no binding matched. It misses billing: ' + cause);

  await button(page, "Make a scenario").click();
  const link = page.getByRole("link", { name: "Open in the playground" });
  const [playground] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await expect(total(playground, "dropped")).toHaveText("1");
  await expect(count(playground, "queue:billing", "ready")).toHaveText("1");
  expect(await textOf(playground)).toContain("producer shop -> orders key=[order.created, order.craeted]");
  expect(await textOf(playground)).not.toMatch(/4111|hunter2/);
  expect(await page.evaluate(() => Object.values(localStorage).join())).not.toContain("orders");
  await playground.close();
  await page.getByLabel("Include a sample").check();
  await expect(page.locator(".preview")).toContainText('headers={token=hunter2} body="card 4111"');
});

test("a late page has the past, which holds up nothing, and skips time", async ({ page, server }) => {
  await server.start();
  await server.pika(SHOP);
  await page.goto(server.url);
  await expect(total(page, "published")).toHaveText("2");
  await page.getByRole("slider").press("Home");
  await expect(total(page, "published")).toHaveText("0");
  await server.pika(`channel = connect("worker")
assert channel.basic_get("billing")[2] == b"card 4111"
channel.connection.close()`);
  await expect(node(page, "consumer:worker")).toBeVisible();
  await expect(total(page, "published")).toHaveText("0");
  await button(page, "Back to live").click();
  await showTab(page, "Details");
  await expect(panel(page)).toContainText("1 received");

  await page.getByLabel("Skip time").selectOption("30min");
  await expect(total(page, "dropped")).toHaveText("2");
  await button(page, "Export").click();
  await expect(page.locator(".preview")).toContainText('"x-message-ttl":1800000');
});

test("a reset and a server that goes away are said, and recovered from", async ({ page, server, complaints }) => {
  await server.start("--manual-clock");
  await server.pika(SHOP);
  await page.goto(server.url);
  await expect(total(page, "published")).toHaveText("2");
  await expect(page.locator(".stage-legend")).toContainText("order.created");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Reset broker").click();
  await expect(page.locator(".notices")).toContainText("The broker was reset");
  await expect(page.locator(".how-to-connect")).toBeVisible();
  await expect(page.locator(".stage-legend li")).toHaveCount(0);

  await server.pika(SHOP);
  await expect(total(page, "published")).toHaveText("2");
  await server.stop();
  await expect(page.locator(".live-notes")).toContainText("The server has gone");
  await expect(count(page, "queue:billing", "ready")).toHaveText("1");
  await server.start();
  await expect(page.locator(".notices")).toContainText("The server is back");
  await expect(total(page, "published")).toHaveText("0");
  // The browser logs each request that found no server, or lost it midway.
  complaints.splice(0, Infinity, ...complaints.filter((complaint) => !/net::ERR_|Network ?error|Failed to fetch/i.test(complaint)));
});
