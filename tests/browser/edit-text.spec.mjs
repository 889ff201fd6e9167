// The text editor.
import { button, count, editor, expectText, fill, node, openText, play, select, showTab } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

const BACKLOG = 'at 0s publish "" key=audit count=8\nqueue audit max-length=20';

async function openBacklog(page) {
  await openText(page, BACKLOG);
  await play(page, 10);
  await expect(count(page, "queue:audit", "ready")).toHaveText("8");
  await editor(page).press("ControlOrMeta+End");
}

test("the editor is fetched only when its tab opens", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => request.url().includes("/editor") && fetched.push(request.url()));
  await page.goto("./");
  await expect(node(page, "producer:shop")).toBeVisible();
  expect(fetched).toEqual([]);
  await showTab(page, "Text");
  await expect(editor(page)).toContainText("producer shop");
  expect(fetched).toHaveLength(1);
});

for (const [way, tryAgain] of Object.entries({
  "its button": (page) => button(page, "Try again").click(),
  "the next visit to its tab": async (page) => {
    await showTab(page, "Details");
    await showTab(page, "Text");
  },
})) {
  test(`an editor that cannot be fetched says so, and is fetched again by ${way}`, async ({ page, complaints }) => {
    await page.route("**/editor-*.js", (route) => route.abort(), { times: 1 });
    await page.goto("./");
    await showTab(page, "Text");
    await expect(page.getByText("The editor could not be loaded")).toBeVisible();
    await tryAgain(page);
    await expect(editor(page)).toContainText("producer shop");
    complaints.length = 0;
  });
}

test("a suggestion that is still to come when New drops the editor does no harm", async ({ page }) => {
  await page.clock.install();
  await openText(page, "queue a\n");
  await editor(page).press("ControlOrMeta+End");
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 3_600_000));
  await page.keyboard.type("cons");
  // With no press, the editor keeps its focus, and so its wish to suggest.
  await button(page, "New").dispatchEvent("click");
  await expectText(page, "rabbitmq 4.3\n");
  await page.clock.runFor(1000);
  await page.clock.resume();
  await button(page, "Add queue").click();
  await expectText(page, "rabbitmq 4.3\nqueue queue\n");
});

test("colours and errors fall on the right letters after wide ones", async ({ page }) => {
  await openText(page, 'queue "😀订单" ttl=soon // why');
  await expect(page.locator(".token-queue")).toHaveText('"😀订单"');
  await expect(page.locator(".token-comment")).toHaveText("// why");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("soon");
  await page.getByRole("list", { name: "Errors" }).getByRole("button").click();
  await page.keyboard.type("1s");
  await expectText(page, 'queue "😀订单" ttl=1s // why');
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("keywords, names, options and values are suggested", async ({ page }) => {
  await openText(page, "queue 订单.all\n");
  await editor(page).press("ControlOrMeta+End");
  for (const [typed, offered] of [["cons", "consumer"], [" c <- 订", "订单.all"], [" on-f", "on-fail="], ["req", "requeue"]]) {
    await page.keyboard.type(typed);
    await expect(page.getByRole("listbox").getByRole("option").first()).toContainText(offered);
    // The list for the letter before stays on show, disabled, until the new one is ready.
    await expect(page.locator(".cm-tooltip-autocomplete-disabled")).toHaveCount(0);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type(" exclusive\n");
  await expectText(page, "queue 订单.all\nconsumer c <- 订单.all on-fail=requeue exclusive\n");
  await expect(node(page, "consumer:c")).toBeVisible();
});

test("pausing at 2 on the way to 200 drops nothing", async ({ page }) => {
  await openBacklog(page);
  await page.clock.install();
  await page.keyboard.press("Backspace");
  await page.clock.runFor(1000);
  await expect(page.getByText("Not applied yet")).toBeVisible();
  await page.keyboard.type("00\n");
  await expect(node(page, "queue:audit")).toContainText("max 200");
  await expect(count(page, "queue:audit", "ready")).toHaveText("8");
});

test("a line that is left broken, or emptied and typed again, costs its queue nothing", async ({ page }) => {
  await openBacklog(page);
  await page.keyboard.type(" ttl=");
  await editor(page).blur();
  await expect(page.getByRole("list", { name: "Errors" })).toContainText(/Line 2, column \d+.*Write it like this/);
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("queue audit max-length=9");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(node(page, "queue:audit")).toContainText("max 9");
  await expect(count(page, "queue:audit", "ready")).toHaveText("8");
});

test("the text and the canvas share one history", async ({ page }) => {
  await openText(page, "queue a\n");
  await select(page, "queue:a");
  await fill(page, { Name: "b" });
  await showTab(page, "Text");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("queue c");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("queue b");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("queue a");
  await button(page, "Redo").click();
  await button(page, "Redo").click();
  await expect(node(page, "queue:c")).toBeVisible();
});

test("typing goes on where it was after a password is replaced", async ({ page }) => {
  await openText(page, "queue q\n");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type('note "amqp://bob:hunter2@host is old"\n');
  await expect(editor(page)).toContainText("removed-1");
  await page.keyboard.type("queue next");
  await expectText(page, 'queue q\nnote "amqp://removed-1@host is old"\nqueue next');
});

test("the toolbars fit beside the text at any width", async ({ page }) => {
  await openText(page, "title Empty");
  for (const width of [1000, 1280, 1330, 1400, 1440, 1520, 1600]) {
    await page.setViewportSize({ width, height: 800 });
    for (const bar of [".toolbars", ".palette"]) {
      await expect.poll(() => page.locator(bar).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    }
  }
});
