// On a phone, with fingers.
import { button, expectText, field, fill, more, node, openText } from "./support/app.mjs";
import { card, handle, middle, selected, spot, swipe } from "./support/canvas.mjs";
import { expect, test, widget } from "./support/host.mjs";
import { clock, scrubTo, timeline } from "./support/time.mjs";

test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

const tap = (page, { x, y }) => page.touchscreen.tap(x, y);
const nameSize = (page, id) => node(page, id).locator(".name").evaluate((name) => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a);

test("fingers add, link, move and zoom", async ({ page }) => {
  await page.goto("./?new");
  await button(page, "Add exchange").tap();
  await swipe(page, [await handle(page, "exchange:exchange"), await spot(page, 0.5, 0.8)]);
  await expectText(page, /bind exchange -> queue/);

  const place = await spot(page, 0.6, 0.75);
  await swipe(page, [middle(await button(page, "Add consumer").boundingBox()), place]);
  await expectText(page, /pin consumer consumer/);
  await node(page, "queue:queue").locator(".handle").tap();
  await node(page, "consumer:consumer").tap();
  await expectText(page, /consumer consumer <- queue/);

  await swipe(page, [middle(await card(page, "exchange:exchange")), await spot(page, 0.3, 0.3)]);
  await expectText(page, /pin exchange exchange/);
  const { width } = await card(page, "queue:queue");
  await swipe(page, [await spot(page, 0.4, 0.5), await spot(page, 0.2, 0.5)], [await spot(page, 0.6, 0.5), await spot(page, 0.8, 0.5)]);
  expect((await card(page, "queue:queue")).width).toBeGreaterThan(width * 1.5);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a wide picture opens near enough to read, and can be swiped or fitted", async ({ page }) => {
  await page.goto("./");
  await expect(node(page, "exchange:orders")).toBeInViewport({ ratio: 1 });
  expect(await nameSize(page, "exchange:orders")).toBeGreaterThan(11);
  const before = await node(page, "exchange:orders").boundingBox();
  await swipe(page, [await spot(page, 0.9, 0.35), await spot(page, 0.9, 0.2)]);
  expect((await node(page, "exchange:orders").boundingBox()).y).toBeLessThan(before.y);
  await button(page, "Fit to view").tap();
  for (const id of ["producer:shop", "consumer:mailer"]) await expect(node(page, id)).toBeInViewport({ ratio: 1 });
});

test("a widget is a figure, and shows all of its picture", async ({ page, host }) => {
  await host.open(widget(), '<meta name="viewport" content="width=device-width">');
  for (const id of ["producer:app", "consumer:pager"]) await expect(node(page, id)).toBeInViewport({ ratio: 1 });
});

test("the node that a lesson points to is in view", async ({ page }) => {
  await page.goto("./#learn/first-message");
  await expect(selected(page)).toContainText("app");
  await expect.poll(async () => (await card(page, "producer:app")).x).toBeGreaterThan(0);
});

test("the journey of a tapped drop is in view with its node, and going back brings the timeline back", async ({ page }) => {
  await openText(page, "exchange orders topic\nproducer shop -> orders key=cart.left");
  await scrubTo(page, 2);
  await page.locator('[data-drops="exchange:orders"]').tap();
  await expect(page.locator(".ends")).toBeInViewport();
  await expect(node(page, "exchange:orders")).toBeInViewport({ ratio: 1 });
  await button(page, "Back to the list").tap();
  await expect(timeline(page)).toBeVisible();
});

test("a presentation fills the screen", async ({ page }) => {
  await page.goto("./");
  await more(page, "Present");
  const panel = await page.locator(".bottom-panel").boundingBox();
  expect(panel.y + panel.height).toBeCloseTo(800, 0);
});

test("a tap on a handle offers a new node, whose form is seen with the stage", async ({ page }) => {
  await page.goto("./?new");
  await button(page, "Add exchange").tap();
  await fill(page, { Type: "topic" });
  await tap(page, await handle(page, "exchange:exchange"));
  await expect(page.locator(".stage-prompt")).toContainText("Tap an outlined node");
  await tap(page, middle(await page.locator(".preview").boundingBox()));
  await expect(field(page, "Binding key")).toBeInViewport({ ratio: 1 });
  await expect(node(page, "queue:queue")).toBeInViewport({ ratio: 1 });
  await fill(page, { "Binding key": "order.*" });
  await expectText(page, /^bind .* order\.\*/m);
});

test("several nodes are selected by tapping", async ({ page }) => {
  await openText(page, "queue a\nqueue b\nqueue c");
  const choose = (name) => node(page, `queue:${name}`).locator(".name").tap({ force: true });
  await choose("a");
  await button(page, "Select several").tap();
  // The form opened without moving the picture, so it hides the last queue.
  await button(page, "Fit to view").tap();
  for (const name of ["b", "c", "a"]) await choose(name);
  await expect(selected(page).locator(".name")).toHaveText(["b", "c"]);
  await button(page, "Delete").tap();
  await expectText(page, /^queue a\s*$/);
  await choose("a");
  await expect(button(page, "Select several")).toHaveAttribute("aria-pressed", "false");
});

test("a finger drags along the timeline, both ways", async ({ page }) => {
  await page.goto("./");
  const track = await page.locator(".track").boundingBox();
  const at = (seconds) => ({ x: track.x + (track.width * seconds) / 30, y: track.y });
  await swipe(page, [at(2), at(20.5)]);
  await expect(clock(page)).toHaveText(/^0:20\.\d{3}$/);
  await swipe(page, [at(20.5), at(7.5)]);
  await expect(clock(page)).toHaveText(/^0:07\.\d{3}$/);
});
