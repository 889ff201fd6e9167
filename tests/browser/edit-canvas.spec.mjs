// Building and arranging with a mouse.
import { button, connect, drops, expectText, fill, more, node, openBlank, openText, play, select, total } from "./support/app.mjs";
import { card, drag, emptySpot, handle, middle, selected, spot } from "./support/canvas.mjs";
import { expect, test } from "./support/fixtures.mjs";

const PAIR = "exchange in fanout\nqueue a\nqueue b\nbind in -> a\nbind in -> b\nconsumer c <- a\n";
const near = (a, b) => expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeLessThan(10);

test("a node dragged from the palette lands under the pointer, in one undo step", async ({ page }) => {
  await openBlank(page);
  const [source, place] = [middle(await button(page, "Add queue").boundingBox()), await spot(page, 0.7, 0.3)];
  await drag(page, source, place);
  await fill(page, { Name: "a rather longer name" });
  near(middle(await card(page, "queue:a rather longer name")), place);

  await drag(page, source, middle(await button(page, "Share").boundingBox()));
  await expect(page.locator("[data-node]")).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expectText(page, "");
});

test("every kind of link can be drawn from a handle, and several of a kind", async ({ page }) => {
  await openText(page, "exchange e topic\nexchange f fanout\nqueue a\nqueue b\nproducer p\nconsumer c");
  await connect(page, "producer:p", "exchange:e");
  await connect(page, "producer:p", "exchange:f");
  await connect(page, "exchange:e", "queue:a");
  await connect(page, "exchange:e", "queue:a");
  await connect(page, "consumer:c", "queue:a");
  await connect(page, "queue:b", "consumer:c");
  await connect(page, "exchange:e", "exchange:f", ".side-handle");
  await connect(page, "queue:a", "queue:b", ".side-handle");
  await connect(page, "consumer:c", "exchange:f");
  await connect(page, "consumer:c", "queue:b", ".side-handle");
  await expectText(page, `exchange e topic alternate=f
exchange f fanout
queue a dlx="" dlx-key=b
queue b
bind e -> a #
bind e -> a key
producer p -> e, f
consumer c <- a, b forward=f retry="" retry-keys=b`);
});

test("three drags into empty space make a retry that works", async ({ page }) => {
  await openText(page, 'queue work\nconsumer c <- work fail=100%\nat 1s publish "" key=work');
  for (const name of ["work.retry", "work.retry2", "work.retry3"]) {
    await drag(page, await handle(page, "consumer:c", ".side-handle"), await emptySpot(page));
    await expect(node(page, `queue:${name}`)).toBeVisible();
  }
  await expect(page.locator(".stage .label").filter({ hasText: /^retry \d$/ })).toHaveText(["retry 1", "retry 2", "retry 3"]);
  await play(page, 10);
  await expect(drops(page, "queue:work")).toHaveText("rejected ×1");
  await expect(total(page, "dead-lettered")).toHaveText("3");
});

test("a click on a handle and a click on a node link them too", async ({ page }) => {
  await openText(page, "queue a\nconsumer c");
  await node(page, "queue:a").locator(".handle").click();
  await expect(page.locator(".stage-prompt")).toContainText("Click an outlined node");
  await select(page, "consumer:c");
  await expectText(page, "queue a\nconsumer c <- a");
  await expect(page.locator(".stage-prompt")).toBeEmpty();
});

test("several nodes are selected, moved, tidied, duplicated and deleted together", async ({ page }) => {
  await openText(page, PAIR);
  await select(page, "queue:a");
  await node(page, "consumer:c").locator(".name").click({ modifiers: ["Shift"], force: true });
  await expect(page.getByRole("heading", { name: "2 nodes" })).toBeVisible();

  const [a, c, still] = [middle(await card(page, "queue:a")), middle(await card(page, "consumer:c")), await card(page, "queue:b")];
  await drag(page, a, { x: a.x, y: a.y - 60 });
  await expectText(page, /pin queue a/);
  near(middle(await card(page, "consumer:c")), { x: c.x, y: c.y - 60 });
  expect(await card(page, "queue:b")).toEqual(still);
  await button(page, "Tidy the layout").click();
  await expectText(page, PAIR);

  await page.keyboard.press("ControlOrMeta+d");
  await expectText(page, /bind in -> a2\n.*\nconsumer c2 <- a2/);
  await expect(selected(page)).toHaveText([/a2/, /c2/]);
  await page.keyboard.press("Delete");
  await expectText(page, PAIR);

  await page.keyboard.down("Shift");
  await drag(page, await spot(page, 0.99, 0.15), { ...(await spot(page, 0, 0.85)), x: middle(await card(page, "queue:a")).x });
  await page.keyboard.up("Shift");
  await expect(selected(page)).toHaveCount(3);
  await page.keyboard.press("ControlOrMeta+a");
  await button(page, "Delete").click();
  await expectText(page, "");
});

test("a search closes in on a node of a large picture", async ({ page }) => {
  const queues = Array.from({ length: 80 }, (_, index) => `queue q${79 - index}\nbind e -> q${79 - index}`);
  await openText(page, `exchange e fanout\n${queues.join("\n")}`);
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.type("Q7");
  await expect(page.getByText("Nodes: 11 of 81")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(node(page, "queue:q7")).toBeFocused();
  await expect(node(page, "queue:q7")).toBeInViewport({ ratio: 1 });
  expect((await card(page, "queue:q7")).width).toBeGreaterThan(120);
});

test("with cycles and long names, no label lies over a label or a node", { tag: "@chromium" }, async ({ page }) => {
  const name = (index) => `payments.settlement.${"WWW订单".repeat(index % 4)}.retry.${index}`;
  const ring = [0, 1, 2, 3, 4].map((index) => `queue ${name(index)} ttl=1s dlx="" dlx-key=${name((index + 1) % 5)}
bind events -> ${name(index)} order.*.a.long.binding.key.${index}.#
bind events -> ${name(index)} 订单.${index}`);
  await openText(page, `exchange events topic alternate=events\n${ring.join("\n")}\nconsumer worker <- ${name(0)} forward=events retry="" retry-keys=[${name(2)}, ${name(4)}]`);
  const overlaps = () =>
    page.locator(".edge .label, .node .card").evaluateAll((parts) => {
      const boxes = parts.map((part) => ({ box: part.getBoundingClientRect(), name: part.parentElement.ariaLabel }));
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes.flatMap((a, index) => boxes.slice(0, index).filter((b) => meet(a.box, b.box)).map((b) => [a.name, b.name]));
    });
  expect(await page.locator(".edge .label").count()).toBeGreaterThanOrEqual(15);
  expect(await overlaps()).toEqual([]);
  // This picture is too tall to read whole, so it opens at its top.
  await button(page, "Fit to view").click();
  await drag(page, middle(await card(page, `queue:${name(1)}`)), middle(await card(page, `queue:${name(3)}`)));
  await expectText(page, /^pin /m);
  expect(await overlaps()).toEqual([]);
});

test("presenting leaves the picture and its controls, and Escape brings the rest back", async ({ page }) => {
  await page.goto("./");
  await more(page, "Present");
  await expect(page.getByRole("heading", { name: "An online shop" })).toBeVisible();
  await expect(page.locator(".header:visible, .panel:visible, .palette, .handle")).toHaveCount(0);
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  await expect(node(page, "queue:failed").locator("[data-count]")).toHaveText([/\d/, /\d/]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tab", { name: "Details" })).toBeVisible();
});
