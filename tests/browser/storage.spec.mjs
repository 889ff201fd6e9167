// Saved scenarios and files.
import { readFile } from "node:fs/promises";
import { add, button, editor, expectText, fill, more, node, openBlank, openText, share, showTab } from "./support/app.mjs";
import { download } from "./support/download.mjs";
import { expect, test } from "./support/fixtures.mjs";

async function expectSaved(page, names) {
  await button(page, "Open").click();
  await expect.poll(async () => (await page.locator(".saved .name").allTextContents()).sort()).toEqual(names);
  await page.keyboard.press("Escape");
}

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

test("a second tab's edit keeps the first tab's version too", async ({ page, context }) => {
  await openText(page, "queue mine");
  const other = await context.newPage();
  await other.goto("./");
  await add(other, "queue", "second");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(2);
  await page.reload();
  await expectText(page, "queue mine");
  await expectSaved(page, ["mine", "mine, second"]);
});

test("undoing New goes on with the same saved scenario, and one can be deleted", async ({ page }) => {
  await openText(page, "queue mine");
  await button(page, "New").click();
  await button(page, "Undo").click();
  await editor(page).fill("queue changed");
  await expectSaved(page, ["changed"]);
  page.on("dialog", (question) => question.accept());
  await button(page, "Open").click();
  await button(page, "Delete changed").click();
  await expect(page.locator(".saved li")).toHaveCount(0);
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
