import { test, expect } from "./support/fixtures.mjs";
import { button, editor, fill, openText, select, showTab } from "./support/app.mjs";
import { download } from "./support/download.mjs";
import { card, open } from "./support/lessons.mjs";

const SCENARIO = `queue jobs
producer app -> "" key=jobs body="<img src=x onerror=alert(1)>"
consumer worker <- jobs work=1s
`;

const listing = (page) => page.locator(".listing");
const changed = (page) => listing(page).locator(".changed");
const choose = (page, language) => page.getByRole("radiogroup", { name: "Programming language" }).getByText(language).click();

async function openCode(page, client) {
  await openText(page, SCENARIO);
  await showTab(page, "Code");
  await page.getByRole("tabpanel").getByRole("button", { name: client }).click();
}

test("the code follows the selection, and keeps its language through a reload", async ({ page }) => {
  await openCode(page, "app");
  await expect(listing(page).locator(".token-string", { hasText: "<img src=x" })).toBeVisible();
  await expect(changed(page)).toHaveCount(0);
  await choose(page, "Java");
  await select(page, "consumer:worker");
  await expect(listing(page)).toContainText("public class WorkerConsumer");
  const file = await download(page, () => button(page, "Download WorkerConsumer.java").click());
  expect([file.name, file.bytes.toString()]).toEqual(["WorkerConsumer.java", await listing(page).textContent()]);
  await select(page, "queue:jobs");
  await expect(page.getByRole("tab", { name: "Details" })).toHaveAttribute("aria-selected", "true");
  await page.reload();
  await select(page, "producer:app");
  await showTab(page, "Code");
  await expect(listing(page)).toContainText("channel.basicPublish");
});

test("it marks what an edit changed, wherever that was made", async ({ page }) => {
  await openCode(page, "worker");
  await page.getByText("Change a setting").click();
  await fill(page, { Prefetch: "7" });
  await expect(changed(page)).toHaveText(["channel.basic_qos(prefetch_count=7)"]);
  await choose(page, "Node.js");
  await expect(changed(page)).toHaveText(["await channel.prefetch(7);"]);
  await button(page, "Undo").click();
  await expect(page.getByText("Lines removed: 1")).toBeVisible();

  await showTab(page, "Details");
  await fill(page, { Prefetch: "2", Name: "helper" });
  await showTab(page, "Code");
  await expect(changed(page)).toHaveText([/helper-consumer\.mjs/, /"helper"/, /prefetch\(2\)/]);

  await showTab(page, "Text");
  await editor(page).fill("queue jobs\n");
  await showTab(page, "Code");
  await expect(page.getByText("Add a producer or a consumer")).toBeVisible();
});

test("Copy gives the whole program @chromium", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openCode(page, "worker");
  await button(page.getByRole("tabpanel"), "Copy").click();
  await expect(page.getByText("Copied worker_consumer.py.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await listing(page).textContent());
});

test("a tutorial ends in code, which shares a phone's screen with the step's words", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await open(page, "work-queues");
  for (const name of ["Skip", "Skip"]) await button(page, name).click();
  await expect(listing(page)).toContainText("basic_ack");
  for (const name of ["Next", "Next", "Skip"]) await button(page, name).click();
  await expect(listing(page)).toContainText("basic_qos");
  await expect(changed(page)).toHaveText(["channel.basic_qos(prefetch_count=1)"]);
  await expect(changed(page)).toBeInViewport();
  await expect(card(page).getByText("your fix is one line")).toBeInViewport();
  expect(await listing(page).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});
