// What is typed in a form and not yet entered, when something else happens first.
import { readFile } from "node:fs/promises";
import { button, count, dropScenario, editor, expectText, field, node, openBlank, openText, play, select, showTab, textOf } from "./support/app.mjs";
import { emptySpot, handle, selected, swipe } from "./support/canvas.mjs";
import { expect, test } from "./support/fixtures.mjs";

const notice = (page) => page.locator(".notice");

async function typeMaximum(page, value) {
  await openText(page, "queue orders\nqueue other");
  await select(page, "queue:orders");
  await field(page, "Maximum length").pressSequentially(value);
}

test("Ctrl+S saves what is typed", async ({ page }) => {
  await typeMaximum(page, "77");
  const download = page.waitForEvent("download");
  await page.keyboard.press("ControlOrMeta+s");
  expect(await readFile(await (await download).path(), "utf8")).toContain("queue orders max-length=77");
});

test("a reload keeps what is typed", async ({ page }) => {
  await typeMaximum(page, "77");
  await page.reload();
  await expectText(page, /queue orders max-length=77/);
});

for (const event of ["pagehide", "visibilitychange"]) {
  test(`what is typed is stored by the end of ${event}`, async ({ page }) => {
    await typeMaximum(page, "77");
    const stored = await page.evaluate((event) => {
      (event === "pagehide" ? window : document).dispatchEvent(new Event(event, { bubbles: true }));
      return Object.values(localStorage).join();
    }, event);
    expect(stored).toContain("max-length=77");
  });
}

for (const [name, leave] of Object.entries({
  "a dropped file": (page) => dropScenario(page, "queue orders"),
  "New, with no press": (page) => button(page, "New").dispatchEvent("click"),
  Back: (page) => page.goBack(),
})) {
  test(`${name} leaves what is typed in its own scenario`, async ({ page }) => {
    // New makes an entry of the history, so Back stays on the page.
    await openBlank(page);
    await button(page, "New").click();
    await showTab(page, "Text");
    await editor(page).fill("queue orders\nqueue other");
    await select(page, "queue:orders");
    await field(page, "Maximum length").pressSequentially("77");
    await leave(page);
    await expect(node(page, "queue:other")).toHaveCount(0);
    expect(await textOf(page)).not.toContain("77");
    await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).toContain("max-length=77\nqueue other");
  });
}

test("Undo takes back what is typed, and no more", async ({ page }) => {
  await typeMaximum(page, "77");
  await button(page, "Undo").click();
  await expectText(page, "queue orders\nqueue other");
  await button(page, "Redo").click();
  await expectText(page, /max-length=77/);
});

for (const [name, leave] of Object.entries({
  "another node": (page) => select(page, "queue:other"),
  Close: (page) => button(page, "Close").click(),
  New: (page) => button(page, "New").click(),
})) {
  test(`an invalid value that is left for ${name} is reported`, async ({ page }) => {
    await typeMaximum(page, "many");
    await leave(page);
    await expect(notice(page)).toContainText(/Maximum length was not changed.*many/);
  });
}

test("the page asks before it closes on an invalid value", async ({ page }) => {
  await typeMaximum(page, "many");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await expect(field(page, "Maximum length")).toHaveValue("many");
});

test("the first click after an invalid value is corrected counts", async ({ page }) => {
  await typeMaximum(page, "many");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await field(page, "Maximum length").fill("5");
  await page.getByText("More settings").first().click();
  await expect(page.locator("details.more").first()).toHaveAttribute("open");
  await expectText(page, /max-length=5/);

  await field(page, "Maximum length").fill("6");
  await page.getByRole("checkbox").first().click();
  await expectText(page, /max-length=6 \S/);

  await showTab(page, "Publish");
  await field(page, "Routing key").fill('"unclosed');
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await field(page, "Routing key").fill("other");
  await button(page, "Publish one message").click();
  await play(page, 10);
  await expect(count(page, "queue:other", "ready")).toHaveText("1");
});

test("arrow keys pass over the choices of a list without making them", async ({ page }) => {
  await openText(page, "queue a\nqueue b\nqueue c\nconsumer reader");
  await select(page, "consumer:reader");
  for (let step = 0; step < 3; step++) await field(page, "Consumes from").press("ArrowDown");
  expect(await textOf(page)).not.toContain("<-");
  await page.keyboard.press("Enter");
  await expectText(page, /consumer reader <- c$/);
  await expect(field(page, "Consumes from")).toBeFocused();
  await page.keyboard.press("a");
  await page.keyboard.press("Tab");
  await expectText(page, /consumer reader <- a$/);
});

test("Esc after typing goes to what was changed", async ({ page }) => {
  await openText(page, "exchange in\nqueue a\nbind in -> a old");
  await select(page, "queue:a");
  await field(page, "Name").fill("b");
  await page.keyboard.press("Escape");
  await expect(node(page, "queue:b")).toBeFocused();
  await page.locator("[data-link=bind]").press("Enter");
  await field(page, "Binding key").fill("new");
  await page.keyboard.press("Escape");
  await expectText(page, /bind in -> b new/);
  await expect(page.locator("[data-link=bind]")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

  test("each key that is typed before a finger drag lands on its own binding @chromium", async ({ page }) => {
    await page.goto("./?new");
    await button(page, "Add exchange").tap();
    await field(page, "Type").selectOption("topic");
    for (const [queue, key] of [["queue", "order.*.paid"], ["queue2", "*.eu.#"]]) {
      await swipe(page, [await handle(page, "exchange:exchange"), await emptySpot(page)]);
      await expect(selected(page).locator(".name")).toHaveText(queue);
      await field(page, "Binding key").fill(key);
    }
    await swipe(page, [await handle(page, "queue:queue2"), await emptySpot(page)]);
    await expectText(page, /bind exchange -> queue queue order\.\*\.paid\nbind exchange -> queue2 \*\.eu\.#\nconsumer consumer <- queue2/);
  });

  test("a finger drags from a node whose new name is still in its box @chromium", async ({ page }) => {
    await page.goto("./?new");
    await button(page, "Add queue").tap();
    await field(page, "Name").fill("jobs");
    await swipe(page, [await handle(page, "queue:queue"), await emptySpot(page)]);
    await expectText(page, /^queue jobs\nconsumer consumer <- jobs/);
  });
});
