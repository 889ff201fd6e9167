import { button, count, drops, expectText, node, openText, play, showTab, total } from "./support/app.mjs";
import { card } from "./support/canvas.mjs";
import { expect, test } from "./support/fixtures.mjs";

const SHOP = `exchange orders topic
queue billing ttl=1min dlx="" dlx-key=retry
queue retry
queue audit max-length=2 dlx=gone
bind orders -> billing "order.* "
bind orders -> audit order.#
producer shop -> orders key=order.paid rate=1/s count=5`;

const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];

/** The colours that the canvas has painted solid, as "r,g,b". */
const paintedColours = (page) =>
  page.locator(".stage canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colours = new Set();
    for (let at = 0; at < data.length; at += 4) if (data[at + 3] === 255) colours.add(data.slice(at, at + 3).join());
    return [...colours];
  });

const firstKeyColour = (page) =>
  page.locator(".stage-legend .key-0").evaluate((mark) => getComputedStyle(mark).color.match(/\d+/g).join());

test("side routes, stray blanks and missing exchanges are drawn and named", async ({ page }) => {
  await openText(page, SHOP);
  await expect(button(page, "billing dead-letters to retry: retry")).toHaveAttribute("data-link", "dead-letter");
  await expect(page.locator("[data-link=bind] .label").first()).toHaveText("order.*␣");
  await expect(button(page, "missing exchange gone")).toBeVisible();
  await expect(node(page, "exchange:")).toHaveCount(0);
});

test("each step ends on one event, and a drop stays counted where it happened", async ({ page }) => {
  await openText(page, SHOP.replace(" dlx=gone", ""));
  for (const sent of ["1", "2", "3"]) {
    await button(page, "Step").click();
    await expect(count(page, "producer:shop", "published")).toHaveText(sent);
  }
  await expect(page.getByRole("timer")).toHaveText("0:02.000");
  await expect(count(page, "queue:audit", "ready")).toHaveText("2");
  await expect(drops(page, "queue:audit")).toHaveText("pushed out of a full queue ×1");
});

test("a paused stage draws no frames, yet follows the theme", { tag: "@chromium" }, async ({ page }) => {
  await page.addInitScript(() => {
    const { clearRect } = CanvasRenderingContext2D.prototype;
    window.framesDrawn = 0;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
      window.framesDrawn += 1;
      clearRect.apply(this, area);
    };
  });
  const framesInHalfASecond = () =>
    page.evaluate(() => {
      window.framesDrawn = 0;
      return new Promise((resolve) => setTimeout(() => resolve(window.framesDrawn), 500));
    });
  await openText(page, SHOP);
  await play(page, 10);
  await expect(count(page, "queue:audit", "ready")).toHaveText("2");
  expect(await framesInHalfASecond()).toBeGreaterThan(0);
  await button(page, "Pause").click();
  await expect.poll(framesInHalfASecond).toBe(0);

  const light = await firstKeyColour(page);
  expect(await paintedColours(page)).toContain(light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => firstKeyColour(page)).not.toBe(light);
  await expect.poll(() => paintedColours(page)).toContain(await firstKeyColour(page));
});

test("a dragged node stays where it is put, and nothing else moves", async ({ page }) => {
  await openText(page, SHOP);
  const [before, other] = [await card(page, "producer:shop"), await card(page, "queue:audit")];
  const [x, y] = middle(before);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 170, { steps: 4 });
  await page.mouse.up();
  await showTab(page, "Text");
  await expectText(page, /^pin .*shop/m);
  expect(Math.abs((await card(page, "producer:shop")).y - before.y - 170)).toBeLessThan(10);
  expect(await card(page, "queue:audit")).toEqual(other);
  await expect(count(page, "producer:shop", "published")).toHaveText("0");
});

test("dragging a handle lights only what it can link to, and Escape gives up", async ({ page }) => {
  await openText(page, SHOP);
  await node(page, "producer:shop").locator(".handle").hover();
  await page.mouse.down();
  await page.mouse.move(...middle(await card(page, "queue:retry")), { steps: 4 });
  await expect(page.locator(".stage .target")).toHaveCount(4);
  await expect(page.locator(".stage .linking .label")).toHaveText("publish to");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(page.locator(".stage .target")).toHaveCount(0);
  await expect(page.locator("[data-link=publish]")).toHaveCount(1);
});

test("the view zooms, and fits again", async ({ page }) => {
  await openText(page, SHOP);
  const fitted = await card(page, "queue:audit");
  await button(page, "Zoom in").click();
  expect((await card(page, "queue:audit")).width).toBeGreaterThan(fitted.width * 1.2);
  await button(page, "Fit to view").click();
  expect(await card(page, "queue:audit")).toEqual(fitted);
});

test("a node is selected and deleted by keyboard", async ({ page }) => {
  await openText(page, SHOP);
  await node(page, "queue:retry").press("Enter");
  await expect(node(page, "queue:retry")).toHaveAttribute("aria-pressed", "true");
  await node(page, "producer:shop").press("Delete");
  await expect(node(page, "producer:shop")).toHaveCount(0);
});

test("a large picture is drawn in full only where it can be read, with its numbers", async ({ page }) => {
  const groups = Array.from({ length: 60 }, (_, n) => `queue q${n}\nproducer p${n} -> e${n} count=2\nexchange e${n} fanout\nbind e${n} -> q${n}`);
  await openText(page, groups.join("\n"));
  await play(page, 10);
  await expect(total(page, "published")).toHaveText("120");
  await page.locator(".folded.queue .name").click();
  await button(page, "Fit to view").click();
  await expect(page.locator(".stage .name")).toHaveCount(180);
  await expect(page.locator("[data-count]")).toHaveCount(0);
  for (let step = 0; step < 7; step++) await button(page, "Zoom in").click();
  await expect(count(page, "queue:q59", "ready")).toHaveCount(0);
  for (const id of ["queue:q59", "queue:q0", "queue:q59"]) {
    await node(page, id).focus();
    await expect(count(page, id, "ready")).toHaveText("2");
    await expect(node(page, id)).toBeFocused();
  }
  await button(page, "binding from e0 to q0").focus();
  await expect(count(page, "queue:q0", "ready")).toBeInViewport();
});

test("a message that has only set off says how soon it is published", async ({ page }) => {
  await openText(page, 'queue q\nproducer p -> "" key=q start=10s');
  await page.getByRole("slider").focus();
  for (let press = 0; press < 18; press++) await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("timer")).toHaveText("0:09.000");
  await expect.poll(async () => (await paintedColours(page)).length).toBeGreaterThan(0);
  const line = await page.locator("[data-link=publish] .line").boundingBox();
  await page.mouse.click(line.x + line.width * 0.63, line.y + line.height / 2);
  await expect(page.locator(".steps time").first()).toHaveText("in 1s");
});
