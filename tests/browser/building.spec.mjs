// A topology built by hand from nothing, as a newcomer would.
import { button, count, expectAtLeast, field, fill, node, openBlank, openText, play, showTab, textOf } from "./support/app.mjs";
import { card, drag, emptySpot, handle } from "./support/canvas.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { faultsOf } from "./support/legibility.mjs";

const corners = (page) =>
  page.locator(".node .card").evaluateAll((cards) => {
    const corner = ({ x, y }) => [x, y].map(Math.round);
    return Object.fromEntries(cards.map((one) => [one.parentElement.dataset.node, corner(one.getBoundingClientRect())]));
  });

async function dragOut(page, id, down = 0) {
  const from = await handle(page, id);
  await drag(page, from, { x: from.x + 90, y: from.y + down });
}

/** Types into the box that has focus, which must be the one with this label. */
async function answer(page, label, text, key = "Enter") {
  await expect(field(page, label)).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press(key);
}

test("subscribers are added with nothing moving, a miss is found and fixed, and a retry is added", async ({ page }) => {
  await openBlank(page);
  await button(page, "Add producer").click();
  await fill(page, { Name: "shop", "Routing key": "order.created" });
  await dragOut(page, "producer:shop");
  await fill(page, { Name: "events", Type: "topic" });
  await expect(node(page, "exchange:events")).toContainText("topic");
  const subscribers = [["billing", "order.*", 0], ["emails", "order.create", 120], ["audit", "*.created", -120]];
  for (const [queue, key, down] of subscribers) {
    const before = await corners(page);
    await dragOut(page, "exchange:events", down);
    await answer(page, "Binding key", key, "Tab");
    await answer(page, "Name", queue);
    await dragOut(page, `queue:${queue}`);
    await answer(page, "Name", `${queue}-1`);
    await expect(node(page, `consumer:${queue}-1`)).toBeInViewport({ ratio: 1 });
    expect(await corners(page)).toMatchObject(before);
  }

  const built = await corners(page);
  await button(page, "Reset").click();
  await showTab(page, "Explain");
  await page.getByRole("tabpanel").getByRole("button", { name: "order.created" }).first().click();
  await button(page, 'Change the binding to "order.created"').click();
  await expectAtLeast(count(page, "consumer:emails-1", "acked"), 1);
  expect(await corners(page)).toEqual(built);

  for (const name of ["billing.retry", "billing.retry2", "billing.retry3"]) {
    await drag(page, await handle(page, "consumer:billing-1", ".side-handle"), await emptySpot(page));
    await expect(node(page, `queue:${name}`)).toBeInViewport({ ratio: 1 });
  }
  expect(await page.locator(".stage").evaluate(faultsOf, false)).not.toContainEqual(expect.stringMatching(/ px$/));
  const [stage, toolbar] = await Promise.all([".stage", ".tools"].map((part) => page.locator(part).boundingBox()));
  for (const [, top] of Object.values(await corners(page))) expect(top > toolbar.y + toolbar.height && top < stage.y + stage.height).toBe(true);
  await play(page, 10);
  await expectAtLeast(count(page, "queue:billing.retry3", "ready"), 1);
  expect(await textOf(page)).not.toContain("pin ");
});

test("undo and redo move nothing, and Tidy lays out afresh", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 1000 });
  await openText(page, "exchange e fanout\nqueue a\nbind e -> a");
  const line = () => page.locator(".edge .line").first().getAttribute("d");
  const [before, route] = [await corners(page), await line()];
  await dragOut(page, "exchange:e", 150);
  await answer(page, "Name", "b");
  await expect(node(page, "queue:b")).toBeVisible();
  const after = await corners(page);
  expect(after).toMatchObject(before);
  expect(await line()).toBe(route);
  for (const name of ["Undo", "Undo"]) await button(page, name).click();
  await expect.poll(() => corners(page)).toEqual(before);
  for (const name of ["Redo", "Redo"]) await button(page, name).click();
  await expect.poll(() => corners(page)).toEqual(after);
  await button(page, "Tidy the layout").click();
  await expect.poll(() => corners(page)).not.toEqual(after);
  await expect(button(page, "Tidy the layout")).toBeDisabled();
});

test("a long key pushes its queue along, and the palette's nodes stand in the order of the flow", async ({ page }) => {
  await openBlank(page);
  for (const kind of ["queue", "producer", "exchange"]) await button(page, `Add ${kind}`).click();
  await expect(node(page, "exchange:exchange")).toBeVisible();
  const [producer, exchange, queue] = await Promise.all(["producer", "exchange", "queue"].map((kind) => card(page, `${kind}:${kind}`)));
  expect(producer.x < exchange.x && exchange.x < queue.x).toBe(true);
  await button(page, "Add binding").click();
  await answer(page, "Binding key", "a.key.that.needs.room");
  await expect(page.locator(".edge .label")).toHaveText("a.key.that.needs.room");
  const label = await page.locator(".edge .label").boundingBox();
  expect(await card(page, "exchange:exchange")).toEqual(exchange);
  expect(label.x).toBeGreaterThan(exchange.x + exchange.width);
  expect(label.x + label.width).toBeLessThan((await card(page, "queue:queue")).x);
});
