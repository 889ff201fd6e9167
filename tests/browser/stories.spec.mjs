// The main job, from end to end.
import * as app from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

const { add, button, connect, count, drops, expectAtLeast, fill, numberIn, play, select, total } = app;

test("the example shows fan-out and a dead letter with no click", async ({ page }) => {
  await page.goto("./");
  await expectAtLeast(count(page, "consumer:biller", "acked"), 1);
  await expectAtLeast(count(page, "consumer:mailer", "acked"), 1);
  await expectAtLeast(count(page, "consumer:support", "acked"), 1);

  const lefts = [];
  for (const id of ["producer:shop", "exchange:orders", "queue:billing", "consumer:biller"]) {
    lefts.push((await app.node(page, id).boundingBox()).x);
  }
  expect(lefts).toEqual(lefts.toSorted((a, b) => a - b));
});

test("a retry loop built with the mouse brings dead letters back, and its link gives the same run", async ({ page, strangersPage }) => {
  test.slow();
  await app.openBlank(page);
  await button(page, "Pause").click();
  await add(page, "exchange", "unrouted", { Type: "fanout" });
  await add(page, "exchange", "orders", { Type: "topic", "Alternate exchange": "unrouted" });
  await add(page, "queue", "billing");
  await add(page, "queue", "billing.retry", { "Message TTL": "10" });
  await add(page, "queue", "audit", { "Maximum length": "20" });
  await add(page, "queue", "lost");
  await add(page, "producer", "shop", { "Routing key": "order.eu.paid", Rate: "5", "Stops after": "100" });
  await add(page, "consumer", "biller", { "Work time": "100ms", "Failure rate": "10" });

  await connect(page, "producer:shop", "exchange:orders");
  await connect(page, "exchange:orders", "queue:billing");
  await fill(page, { "Binding key": "order.*.paid" });
  await connect(page, "exchange:orders", "queue:audit");
  await fill(page, { "Binding key": "order.#" });
  await connect(page, "exchange:unrouted", "queue:lost");
  await connect(page, "queue:billing", "consumer:biller");
  await connect(page, "queue:billing", "queue:billing.retry");
  await select(page, "queue:billing.retry");
  await fill(page, { "Dead-letter exchange": "(default exchange)", "Dead-letter key": "billing" });

  const text = await app.textOf(page);
  expect(text.trim().split("\n")).toEqual([
    "exchange unrouted fanout",
    "exchange orders topic alternate=unrouted",
    'queue billing dlx="" dlx-key=billing.retry',
    'queue billing.retry ttl=10s dlx="" dlx-key=billing',
    "queue audit max-length=20",
    "queue lost",
    "bind orders -> billing order.*.paid",
    "bind orders -> audit order.#",
    "bind unrouted -> lost",
    "producer shop -> orders rate=5/s key=order.eu.paid count=100",
    "consumer biller <- billing prefetch=1 work=100ms fail=10%",
  ]);

  await button(page, "Reset").click();
  await play(page, 5);
  await expectAtLeast(count(page, "queue:billing.retry", "ready"), 1);
  await play(page, 60);
  // Some were rejected, so all 100 are acked only if those came back.
  await expect(count(page, "consumer:biller", "acked")).toHaveText("100", { timeout: 120_000 });
  await expect(count(page, "queue:billing.retry", "ready")).toHaveText("0");
  // The totals are redrawn less often than the nodes, so wait until they have caught up.
  await expect(total(page, "acked")).toHaveText("100");
  const deadLettered = await numberIn(total(page, "dead-lettered"));
  expect(deadLettered).toBeGreaterThanOrEqual(2);

  await strangersPage.goto(await app.share(page));
  await app.expectText(strangersPage, text);
  await play(strangersPage, 60);
  await expect(count(strangersPage, "consumer:biller", "acked")).toHaveText("100");
  await expect(total(strangersPage, "dead-lettered")).toHaveText(String(deadLettered));
  await expect(count(strangersPage, "queue:audit", "ready")).toHaveText("20");
});

test("prefetch 1 moves work from a slow consumer to a fast one", async ({ page }) => {
  await app.openText(
    page,
    `queue jobs
producer boss -> "" key=jobs rate=10/s count=40
consumer slow <- jobs work=2s
consumer fast <- jobs work=100ms`,
  );
  const shares = async () => {
    await play(page, 60);
    await expect(total(page, "acked")).toHaveText("40");
    await button(page, "Pause").click();
    return Promise.all(["slow", "fast"].map((name) => numberIn(count(page, `consumer:${name}`, "acked"))));
  };
  expect(await shares()).toEqual([20, 20]);

  for (const name of ["slow", "fast"]) {
    await select(page, `consumer:${name}`);
    await fill(page, { Prefetch: "1" });
  }
  await button(page, "Reset").click();
  await expect(total(page, "acked")).toHaveText("0");
  const [slow, fast] = await shares();
  expect(slow).toBeLessThanOrEqual(3);
  expect(fast).toBeGreaterThanOrEqual(37);
});

test("an unroutable message is dropped with its reason, or returned if it is mandatory", async ({ page }) => {
  await app.openText(page, "exchange orders topic\nqueue billing\nbind orders -> billing order.*.paid");
  await play(page, 2);
  await app.showTab(page, "Publish");
  const publish = async (key) => {
    await app.retype(app.field(page, "Routing key"), key);
    await button(page, "Publish one message").click();
  };

  await publish("order.paid");
  await expect(drops(page, "exchange:orders")).toContainText(/no binding/i);
  await expect(total(page, "dropped")).toHaveText("1");
  await expect(count(page, "queue:billing", "ready")).toHaveText("0");

  await publish("order.eu.paid");
  await expect(count(page, "queue:billing", "ready")).toHaveText("1");

  await app.field(page, "Mandatory").check();
  await publish("order.paid");
  await expect(total(page, "returned")).toHaveText("1");
  await expect(total(page, "dropped")).toHaveText("1");
});
