// Keys that must not edit, and edits that must be seen or explained.
import { button, dropScenario, expectText, more, node, openBlank, openText, select, textOf } from "./support/app.mjs";
import { card, drag, emptySpot, middle, selected } from "./support/canvas.mjs";
import { expect, test } from "./support/fixtures.mjs";

const queues = (count, vhost) => Array.from({ length: count }, (_, n) => `queue ${vhost}${n} vhost=${vhost}`).join("\n");

async function find(page, name) {
  await button(page, "Find a node").click();
  await page.getByLabel("Part of a name").fill(name);
  await page.keyboard.press("Enter");
}

test("Backspace and Delete on a form's checkbox delete nothing", async ({ page }) => {
  await openText(page, "queue a transient");
  await select(page, "queue:a");
  await page.getByRole("checkbox", { checked: true }).click();
  for (const key of ["Backspace", "Delete"]) await page.keyboard.press(key);
  expect(await textOf(page)).toBe("queue a");
});

test("no key edits a presentation", async ({ page }) => {
  await openText(page, "queue a");
  await more(page, "Present");
  await select(page, "queue:a");
  for (const key of ["Delete", "Backspace", "3", "ControlOrMeta+d", "ControlOrMeta+z"]) await page.keyboard.press(key);
  expect(await textOf(page)).toBe("queue a");
});

test("Delete and a drag do nothing during a prediction, and focus stays in the lesson after Run it", async ({ page }) => {
  await page.goto("./#learn/star-matches-anything");
  await expect(button(page, "Run it")).toBeVisible();
  const text = await textOf(page);
  await page.locator("[data-node]").first().press("Enter");
  await page.keyboard.press("Delete");
  await drag(page, middle(await card(page, "producer:app")), await emptySpot(page));
  expect(await textOf(page)).toBe(text);
  const guess = page.locator(".lesson-guess input").first();
  await guess.press((await guess.getAttribute("type")) === "number" ? "1" : "Space");
  await button(page, "Run it").press("Enter");
  await expect(button(page, "Run it")).toHaveCount(0);
  await expect(page.locator(".lesson:focus-within")).toBeVisible();
  await node(page, "producer:app").press("Delete");
  expect(await textOf(page)).toBe(text);
});

test("Delete on a missing queue says why it stays", async ({ page }) => {
  await openText(page, 'producer p -> "" key=nowhere');
  await node(page, "queue:nowhere").press("Delete");
  await expect(page.locator(".notice")).toContainText("does not declare nowhere");
});

test("a node is added to the vhost that is shown, and found outside it", async ({ page }) => {
  await openText(page, `${queues(8, "eu")}\n${queues(8, "us")}`);
  await page.getByRole("search").getByLabel("Vhost").selectOption("eu");
  await expect(page.locator("[data-node]")).toHaveCount(8);
  await button(page, "Add queue").click();
  await expectText(page, /^queue queue vhost=eu$/m);
  await find(page, "us3");
  await expect(selected(page)).toContainText("us3");
  await expect(page.getByRole("search").getByLabel("Vhost")).toHaveValue("us");
});

test("a filter by name gives way to a new node", async ({ page }) => {
  await openText(page, queues(16, "eu"));
  await page.getByLabel("Filter by name").fill("eu3");
  await expect(page.locator("[data-node]")).toHaveCount(1);
  await button(page, "Add consumer").click();
  await expect(selected(page)).toContainText("consumer");
});

test("a node is found in a topology that is too large to draw", async ({ page }) => {
  await openBlank(page);
  await dropScenario(page, queues(3001, "eu"));
  await expect(page.getByText("Filter to see a part")).toBeVisible();
  await find(page, "eu2999");
  await expect(selected(page)).toContainText("eu2999");
});
