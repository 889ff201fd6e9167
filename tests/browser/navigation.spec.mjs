// Back, Forward and reloads: each goes to what was there, as it was left.
import { readFileSync } from "node:fs";
import { add, button, editor, expectSaved, expectText, node, openText, share, textOf } from "./support/app.mjs";
import { download } from "./support/download.mjs";
import { expect, test } from "./support/fixtures.mjs";

const LESSON = readFileSync("crate/tests/formats/lesson.warren", "utf8");
const card = (page) => page.locator("aside.lesson");

test("undo stops at a scenario's start, and Back returns to the one before with its own history", async ({ page }) => {
  await openText(page, "queue payments");
  await add(page, "queue", "refunds");
  await button(page, "New").click();
  await add(page, "queue", "other");
  while (await button(page, "Undo").isEnabled()) await button(page, "Undo").click();
  await expectText(page, "rabbitmq 4.3\n");
  await expectSaved(page, ["payments, refunds"]);

  await page.goBack();
  await expectText(page, "queue payments\nqueue refunds");
  await button(page, "Undo").click();
  await expect(node(page, "queue:refunds")).toBeHidden();
  await page.goForward();
  await button(page, "Redo").click();
  await button(page, "Redo").click();
  await expectText(page, "rabbitmq 4.3\nqueue other\n");
});

test("Back works after a reload, and edits go on to the same saved scenario", async ({ page }) => {
  await openText(page, "queue first");
  await button(page, "New").click();
  await add(page, "queue", "second");
  await page.reload();
  await expectText(page, "rabbitmq 4.3\nqueue second\n");
  await page.goBack();
  await expectText(page, "queue first");
  await add(page, "queue", "more");
  await expectSaved(page, ["first, more", "second"]);
});

test("Back from a lesson after Share shows the latest text, and forks nothing", async ({ page }) => {
  await openText(page, "queue mine");
  await share(page);
  for (const name of ["one", "two"]) {
    await button(page, "Learn").click();
    await page.locator(".gallery a").first().click();
    await expect(card(page)).toBeVisible();
    await page.goBack();
    await expect(card(page)).toBeHidden();
    await add(page, "queue", name);
  }
  await expectSaved(page, ["mine, one, two"]);
  await page.goForward();
  await expect(card(page)).toBeVisible();
});

test("a lesson that its author tries is an entry of the history, and is what Share saves", async ({ page }) => {
  await openText(page, LESSON);
  const text = await textOf(page);
  await button(page, "Try the lesson").click();
  await expect(card(page)).toBeVisible();
  await button(page, "Share").click();
  expect(String((await download(page, () => button(page, ".warren file").click())).bytes)).toBe(text);

  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(card(page)).toBeHidden();
  await expect(editor(page)).toBeVisible();
  await page.goForward();
  await page.reload();
  await expect(card(page)).toBeVisible();
  await page.goBack();
  await expect(button(page, "Try the lesson")).toBeVisible();
  await expectText(page, text);
});

test("someone's link, once edited, is the edited scenario when Back returns to it", async ({ page, strangersPage }) => {
  await openText(strangersPage, "queue theirs");
  await openText(page, "queue mine");
  await page.goto(await share(strangersPage));
  await add(page, "queue", "extra");
  await page.goBack();
  await expectText(page, "queue mine");
  await page.goForward();
  await expectText(page, "queue theirs\nqueue extra");
  await expectSaved(page, ["mine", "theirs, extra"]);
});
