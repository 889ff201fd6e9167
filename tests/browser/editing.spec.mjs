import * as app from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

const { add, button, count, editor, field, fill, node, openText, play, select, showTab } = app;

const BACKLOG = `// Nobody consumes
exchange in fanout
bind in -> audit
producer app -> in rate=10/s count=8
queue audit max-length=20`;

async function openBacklog(page) {
  await openText(page, BACKLOG);
  await play(page, 10);
  await expect(count(page, "queue:audit", "ready")).toHaveText("8");
}

test("the text and the forms stay in step, and the run goes on", async ({ page }) => {
  await openBacklog(page);
  await select(page, "queue:audit");
  await fill(page, { "Maximum length": "10" });
  await app.expectText(page, BACKLOG.replace("=20", "=10"));
  await expect(count(page, "queue:audit", "ready")).toHaveText("8");

  await showTab(page, "Text");
  await editor(page).fill(`${BACKLOG.replace("=20", "=30")}\nconsumer reader <- audit`);
  await expect(count(page, "consumer:reader", "acked")).toHaveText("8");
  await showTab(page, "Details");
  await expect(field(page, "Maximum length")).toHaveValue("30");
});

test("text being composed in an IME is left alone until it is chosen", { tag: "@chromium" }, async ({ page, context }) => {
  await openText(page, "");
  await editor(page).fill("queue ");
  const devtools = await context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "ding dan", selectionStart: 8, selectionEnd: 8 });
  await devtools.send("Input.insertText", { text: "订单" });
  await expect(node(page, "queue:订单")).toBeVisible();
  await app.expectText(page, "queue 订单");
});

test("a form refuses a bad value in place and changes nothing", async ({ page }) => {
  await openText(page, "queue a\nqueue b");
  await select(page, "queue:a");
  await fill(page, { "Message TTL": "soon", Name: "b" });
  await expect(page.getByRole("alert")).toHaveText([/already declared/, /ttl cannot be soon/]);
  await app.expectText(page, "queue a\nqueue b");
});

test("rename and delete follow references, and can be undone", async ({ page }) => {
  await openText(page, BACKLOG);
  await select(page, "exchange:in");
  await fill(page, { Name: "<b>front door</b>" });
  const renamed = BACKLOG.replaceAll(/ in\b/g, ' "<b>front door</b>"');
  await app.expectText(page, renamed);
  await expect(page.getByRole("heading", { name: "<b>front door</b>" })).toBeVisible();

  await button(page, "Delete").click();
  await expect.poll(() => app.textOf(page)).not.toMatch(/front door/);
  await page.keyboard.press("ControlOrMeta+z");
  await app.expectText(page, renamed);
  await button(page, "Undo").click();
  await expect(node(page, "exchange:in")).toBeVisible();
  await button(page, "Redo").click();
  await app.expectText(page, renamed);
});

test("headers routing can be built on a phone, with no dragging and no text", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.openBlank(page);
  await add(page, "exchange", "files", { Type: "headers" });
  await add(page, "queue", "pdfs");
  await button(page, "Add binding").click();
  await page.getByRole("group", { name: "Headers to match" }).getByRole("button", { name: "Add a row" }).click();
  await fill(page, { "Headers to match, row 1, name": "format", "Headers to match, row 1, value": "pdf" });

  await add(page, "producer", "scanner", { "Publishes to": "files", "Routing key": "a" });
  await button(page, "Another key").click();
  await fill(page, { "Routing key 2": "b" });
  await page.getByRole("tabpanel").getByText("More settings").click();
  await button(page, "Add a row").click();
  await fill(page, { "Headers, row 1, value": "pdf", "Headers, row 1, name": "format" });

  await add(page, "consumer", "printer");
  await select(page, "queue:pdfs");
  await fill(page, { "Add a destination…": "printer (consumer)" });

  await app.expectText(page, `exchange files headers
queue pdfs
bind files -> pdfs headers={format=pdf}
producer scanner -> files rate=1/s key=[a, b] headers={format=pdf}
consumer printer <- pdfs prefetch=1 work=500ms
`);
  await play(page, 10);
  await app.expectAtLeast(count(page, "consumer:printer", "acked"), 1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test("what the broker refuses is shown in its own words, in the text and in the form", async ({ page }) => {
  await openText(page, "queue a dlx-key=b");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("routing_key_but_no_dlx_defined");
  await select(page, "queue:a");
  await expect(page.getByRole("alert")).toContainText("routing_key_but_no_dlx_defined");
  await fill(page, { "Dead-letter exchange": "(default exchange)" });
  await expect(page.getByRole("alert")).toBeHidden();
});
