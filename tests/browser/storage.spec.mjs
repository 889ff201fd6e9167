// Saved scenarios and files.
import { readFile } from "node:fs/promises";
import { add, button, expectSaved, expectText, fill, more, node, openBlank, openText, share, showTab } from "./support/app.mjs";
import { download } from "./support/download.mjs";
import { expect, test } from "./support/fixtures.mjs";

const asksBeforeLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function openFile(page, content) {
  await button(page, "Open").click();
  await page.getByLabel("Open a .warren file").setInputFiles({ name: "a.warren", mimeType: "text/plain", buffer: Buffer.from(content) });
}

for (const version of ["v0", "v1"]) {
  test(`what was stored as ${version} opens, and a later format is left alone`, async ({ page }) => {
    const stored = await readFile(`web/formats/${version}.saved`, "utf8");
    const entries = { "warren.scenario.a": stored, "warren.scenario.b": "v2 ?\n?" };
    await page.addInitScript((entries) => location.host && Object.assign(localStorage, entries), entries);
    await page.goto("./");
    await expect(node(page, "queue:orders")).toContainText("max 200");
    await add(page, "queue", "more");
    await expectSaved(page, ["订单 backlog"]);
    expect(await page.evaluate(() => localStorage["warren.scenario.b"])).toBe("v2 ?\n?");
  });
}

test("a scenario is named from the header, saved as a file, and opened from it as another", async ({ page }) => {
  await openText(page, "queue 订单\n");
  await button(page, "Untitled").click();
  await fill(page, { Title: "Mine" });
  const { name, bytes } = await download(page, () => more(page, "Save as a file"));
  const text = String(bytes);
  expect([name, text]).toEqual(["Mine.warren", "queue 订单\ntitle Mine\n"]);

  await openFile(page, text);
  await expect(page.getByRole("dialog")).toBeHidden();
  await fill(page, { Title: "A copy" });
  await expectSaved(page, ["A copy", "Mine"]);
});

test("a file with a BOM and CRLF opens, has its errors in place, and outlasts a reload unedited", async ({ page }) => {
  await openText(page, "queue mine");
  await openFile(page, "\ufeffqueue a\r\n\r\nqueue b ttl=soon\r\n");
  await expect(node(page, "queue:a")).toBeVisible();
  await page.reload();
  await showTab(page, "Text");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("soon");
  await expectSaved(page, ["mine"]);
});

test("editing a link to one's own scenario leaves the saved one as it was", async ({ page, context }) => {
  await openText(page, "queue mine");
  const other = await context.newPage();
  await other.goto(await share(page));
  await add(other, "queue", "extra");
  await expectSaved(other, ["mine", "mine, extra"]);
});

test("a tab that changes nothing writes nothing, and follows the tab that does", async ({ page, context }) => {
  await openText(page, "queue payments");
  const idle = await context.newPage();
  await idle.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (this === localStorage) window.written = key;
      setItem.call(this, key, value);
    };
  });
  await idle.goto("./");
  await expect(node(idle, "queue:payments")).toBeVisible();
  await add(page, "queue", "refunds");
  await expect(node(idle, "queue:refunds")).toBeVisible();
  expect(await idle.evaluate(() => window.written)).toBeUndefined();

  await add(idle, "queue", "audit");
  await expect(node(page, "queue:audit")).toBeVisible();
  await Promise.all([page.close(), idle.close()]);
  const later = await context.newPage();
  await later.goto("./");
  await expectText(later, "queue payments\nqueue refunds\nqueue audit");
  await expectSaved(later, ["payments, refunds, audit"]);
});

test("if two tabs change a scenario at the same moment, both versions are kept", async ({ page }) => {
  await openText(page, "queue mine");
  // A page hears no storage event for its own write, as if the other tab's event had not yet come.
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => (localStorage[key] += "\nqueue theirs")));
  await add(page, "queue", "more");
  await expect(page.getByText("saved as a copy")).toBeVisible();
  await expectSaved(page, ["mine, more", "mine, theirs"]);
});

test("an import is saved before any edit", async ({ page, context }) => {
  await page.goto("./");
  await openFile(page, JSON.stringify({ queues: [{ name: "imported", vhost: "/", durable: true }] }));
  await button(page, "Just the topology").click();
  await page.close();
  const later = await context.newPage();
  await later.goto("./");
  await expect(node(later, "queue:imported")).toBeVisible();
});

test("deleting the open scenario closes it, and another tab that shows it says so", async ({ page, context }) => {
  await openText(page, "queue mine");
  const other = await context.newPage();
  await other.goto("./");
  await expect(node(other, "queue:mine")).toBeVisible();
  page.on("dialog", (question) => question.accept());
  await button(page, "Open").click();
  await button(page, "Delete mine").click();
  await expect(page.locator(".saved li")).toHaveCount(0);
  await expectText(page, "");

  await expect(other.getByRole("alert")).toContainText("deleted in another tab");
  expect(await asksBeforeLeaving(other)).toBe(true);
  await expectSaved(other, []);
  await add(other, "queue", "again");
  await expectSaved(other, ["mine, again"]);
  expect(await asksBeforeLeaving(other)).toBe(false);
});

test("with storage full, work stays under Open, the page asks before it goes, and a deletion makes room", async ({ page }) => {
  await openText(page, "queue old");
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (this === localStorage && this.length > 0 && !(key in this)) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  await button(page, "New").click();
  await add(page, "queue", "precious");
  await button(page, "New").click();
  expect(await asksBeforeLeaving(page)).toBe(true);
  await button(page, "Open").click();
  await page.getByRole("button", { name: "precious Not saved" }).click();
  await expectText(page, "rabbitmq 4.3\nqueue precious\n");

  page.on("dialog", (question) => question.accept());
  await button(page, "Open").click();
  await button(page, "Delete old").click();
  await expect(page.locator(".saved .name")).toHaveText(["precious"]);
  await expect(page.getByText("Not saved")).toBeHidden();
  expect(await asksBeforeLeaving(page)).toBe(false);
});

test("blocked storage is reported, and stays in sight", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await openBlank(page);
  await add(page, "queue", "jobs");
  await page.getByRole("alert").filter({ hasText: "not being saved" }).getByRole("button").click();
  await add(page, "queue", "more");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(page.getByText("Not saved")).toBeVisible();
});
