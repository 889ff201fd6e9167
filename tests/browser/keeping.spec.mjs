// Links, saved work and preferences: nothing that a user made is lost.
import { add, button, expectText, node, openBlank, openText, share, provokePanic } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

test("the site asks for nothing outside its sub-path", async ({ page, baseURL }) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto("./");
  await expect(node(page, "producer:shop")).toBeVisible();
  expect(new URL(baseURL).pathname).not.toBe("/");
  expect(requested.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(requested.filter((url) => !url.startsWith(baseURL))).toEqual([]);
});

test("Share copies the link, and a reload keeps what was changed after it", { tag: "@chromium" }, async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openText(page, "queue first");
  const link = await share(page);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

  await add(page, "queue", "second");
  await page.reload();
  await expectText(page, "queue first\nqueue second");
});

test("a damaged link says so and loses nothing", async ({ page, context }) => {
  await openText(page, "queue mine");
  const cutOff = (await share(page)).slice(0, -4);
  for (const tab of [page, await context.newPage()]) {
    await tab.goto(cutOff);
    await expect(tab.getByRole("alert")).toContainText("This link is damaged");
    await expect(node(tab, "queue:mine")).toBeVisible();
  }
});

test("editing someone's link overwrites nothing, and Open lists the newest first", async ({ page, strangersPage }) => {
  await openText(strangersPage, "queue theirs");
  await openText(page, "queue mine");
  await page.goto(await share(strangersPage));
  await expect(node(page, "queue:theirs")).toBeVisible();
  await add(page, "queue", "extra");

  await page.reload();
  await button(page, "Open").click();
  await expect(page.getByRole("dialog").locator(".name")).toHaveText(["An online shop", "theirs, extra", "mine"]);
  await page.getByRole("button", { name: /^mine/ }).click();
  await expectText(page, "queue mine");
});

test("full storage is reported", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await openBlank(page);
  await add(page, "queue", "jobs");
  await expect(page.getByRole("alert")).toContainText("not being saved");
});

test("after a crash the page says so, and the scenario is still there", async ({ page, complaints }) => {
  await openText(page, "queue precious");
  await provokePanic(page);
  // A late render may panic first, and cover the button.
  await page.locator(".header button[aria-label=Share]").dispatchEvent("click");
  const dialog = page.getByRole("dialog", { name: "Warren has crashed" });
  await expect(dialog).toContainText("queue precious");
  await expect(dialog).toContainText(/panicked at .*\.rs:\d+/);
  await page.getByRole("link", { name: "Reload" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(node(page, "queue:precious")).toBeVisible();
  expect(complaints.splice(0).join()).toContain("panicked at");
});

test("the theme and the language are remembered", async ({ page }) => {
  await page.goto("./");
  await button(page, "More").click();
  await page.getByLabel("Theme").selectOption("Dark");
  await page.keyboard.press("Escape");
  await page.getByLabel("Language").selectOption("简体中文");
  await page.reload();
  await expect(button(page, "分享")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
