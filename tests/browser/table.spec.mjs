// The table of queues, exchanges and bindings.
import { button, dropScenario, field, more, node, openBlank, openText } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { scrubTo } from "./support/time.mjs";

const table = (page) => page.getByRole("region", { name: "Table" });
const names = (page) => table(page).getByRole("rowheader");
const list = (count, item) => Array.from({ length: count }, (_, index) => item(index));

async function importQueues(page, count) {
  await openBlank(page);
  await more(page, "Import from RabbitMQ");
  const buffer = Buffer.from(JSON.stringify({ queues: list(count, (index) => ({ name: `q${index}` })) }));
  await page.locator("dialog input[type=file]").setInputFiles({ name: 'our "prod".json', mimeType: "application/json", buffer });
  await button(page, "Just the topology").click();
  await button(page, "Pause").click();
}

test("a large import opens with the table, under its file's name", async ({ page }) => {
  await importQueues(page, 60);
  await expect(page).toHaveTitle('our "prod".json · Warren');
  await expect(table(page).getByRole("status")).toHaveText("1–50 of 60");
  await button(page, "Next page").click();
  await expect(names(page)).toHaveCount(10);
  await page.getByLabel("Search the table").fill("Q42");
  await expect(names(page)).toHaveText(["q42"]);
  await names(page).getByRole("button").press("Enter");
  await expect(field(page, "Name")).toHaveValue("q42");
  await expect(node(page, "queue:q42")).toBeInViewport();
  await button(page, "Close the table").click();
  await expect(table(page)).toBeHidden();
});

test("under the picture, it leaves that room to be read and shows several rows", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await importQueues(page, 60);
  await expect(page.locator("[data-node] .card")).toBeInViewport({ ratio: 1 });
  expect((await page.locator(".stage").boundingBox()).height).toBeGreaterThan(300);
  await expect(names(page).nth(2)).toHaveText("q2");
  await expect(names(page).nth(2)).toBeInViewport({ ratio: 0.99 });
});

test("counts follow the run and sort, and a binding's row opens its form", async ({ page }) => {
  await openText(page, "exchange x topic\nqueue a\nqueue b\nbind x -> b order.*\nproducer p -> x key=order.paid rate=1/s");
  await button(page, "Table").click();
  await table(page).getByRole("button", { name: "Ready" }).click();
  await expect(names(page)).toHaveText(["a", "b"]);
  await scrubTo(page, 5);
  await expect(names(page)).toHaveText(["b", "a"]);
  await expect(table(page).getByRole("cell").first()).toHaveText("6");
  await expect(table(page).getByRole("columnheader", { name: "Ready" })).toHaveAttribute("aria-sort", "descending");
  await table(page).getByRole("tab", { name: "Bindings 1" }).click();
  await table(page).getByRole("cell", { name: "order.*", exact: true }).click();
  await expect(field(page, "Binding key")).toHaveValue("order.*");
});

test("it works where the picture is too large to draw", async ({ page }) => {
  test.slow();
  await openBlank(page);
  await dropScenario(page, list(3001, (index) => `queue q${index}`).join("\n") + '\nproducer p -> "" key=q1');
  await expect(table(page).getByRole("tab", { name: "Queues 3001" })).toBeVisible({ timeout: 60_000 });
  await button(page, "Pause").click();
  await expect(page.locator("[data-node]")).toHaveCount(0);
  await table(page).getByRole("button", { name: "Name" }).click();
  await expect(table(page).getByRole("columnheader", { name: "Name" })).toHaveAttribute("aria-sort", "descending");
  await expect(table(page).getByRole("status")).toHaveText(/^1–50 of 3,?001$/);
  await page.getByLabel("Search the table").fill("q3000");
  await button(page, "q3000").click();
  await expect(node(page, "queue:q3000")).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test("a row shows its node with its form, and closing that brings the table back", { tag: "@chromium" }, async ({ page }) => {
    await importQueues(page, 30);
    await button(page, "q7").tap();
    await expect(node(page, "queue:q7").locator(".card")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("heading", { name: "q7" })).toBeInViewport();
    await button(page, "Close").tap();
    await expect(table(page)).toBeInViewport();
  });
});
