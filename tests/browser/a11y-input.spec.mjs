// Without a mouse: by keyboard, by touch and by screen reader.
import { button, expectText, field, more, node, openBlank, openText } from "./support/app.mjs";
import { card, handle, middle, selected, spot } from "./support/canvas.mjs";
import { expect, test } from "./support/fixtures.mjs";

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a topology is built, linked, moved and deleted by keyboard alone", async ({ page }) => {
  await openBlank(page);
  const add = async (key, name) => {
    await press(page, key);
    await expect(field(page, "Name")).toBeFocused();
    await page.keyboard.type(name);
    await press(page, "Enter");
    await expect(selected(page)).toContainText(name);
    await press(page, "Escape");
    await expect(selected(page)).toBeFocused();
  };
  await add("4", "worker");
  await add("3", "dead");
  await add("3", "jobs");
  await press(page, "Shift+C", "Enter");
  await expect(page.locator("[data-link=dead-letter]")).toHaveCount(1);
  await press(page, "Tab", "c");
  await expect(node(page, "queue:dead")).toBeFocused();
  await press(page, "ArrowDown", "Enter");
  await expect(page.locator("[data-link=consume]")).toHaveCount(1);
  await add("1", "app");
  await press(page, "c", "Tab", "Enter");
  await expectText(page, `consumer worker <- jobs prefetch=1 work=1s
queue dead
queue jobs dlx="" dlx-key=dead
producer app -> "" rate=1/s key=jobs
`);

  await expect(node(page, "queue:jobs")).toBeFocused();
  const before = await card(page, "queue:jobs");
  await press(page, "ArrowDown");
  await expect.poll(async () => (await card(page, "queue:jobs")).y).toBeGreaterThan(before.y + 10);
  await press(page, "Shift+Enter");
  await expect(selected(page)).toHaveCount(2);
  await press(page, "Delete");
  await expect(page.locator("[data-node]")).toHaveText([/dead/, /worker/]);
});

test("the help sheet lists the shortcuts, and turns single keys off", async ({ page }) => {
  await openBlank(page);
  await press(page, "?");
  const sheet = page.getByRole("dialog", { name: "Keyboard shortcuts" });
  await expect(sheet.getByRole("listitem").filter({ hasText: "Duplicate" })).toContainText(/(Ctrl|⌘)\+D/);
  await sheet.getByRole("checkbox").uncheck();
  await press(page, "Escape");
  await expect(button(page, "New")).toBeFocused();
  await press(page, "3", "ControlOrMeta+k");
  await expect(page.getByText("Nodes: 0 of 0")).toBeVisible();
});

test("the text view says what each node holds and where it sends", async ({ page }) => {
  await openText(page, 'exchange in\nqueue a ttl=1s dlx="" dlx-key=b\nqueue b\nbind in -> a key');
  await more(page, "Topology as text");
  await expect(page.getByRole("dialog").locator(".rows > li")).toHaveText([
    /in.*direct exchange.*binding from in to a: key/,
    /a.*queue.*TTL 1s.*0 ready, 0 unacked.*a dead-letters to b/,
    /b.*queue.*0 ready, 0 unacked/,
  ]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("fingers add, link, move and zoom", async ({ page, context }) => {
    const devtools = await context.newCDPSession(page);
    const swipe = async (...fingers) => {
      const at = (share) => fingers.map(([from, to], id) => ({ id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
      for (const share of [0.25, 0.5, 0.75, 1]) await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
      // Lifted at speed, a finger starts a fling, and Chromium spends the next tap on stopping it.
      await page.waitForTimeout(200);
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await page.goto("./?new");
    await button(page, "Add exchange").tap();
    await swipe([await handle(page, "exchange:exchange"), await spot(page, 0.5, 0.8)]);
    await expectText(page, /bind exchange -> queue/);

    const place = await spot(page, 0.6, 0.75);
    await swipe([middle(await button(page, "Add consumer").boundingBox()), place]);
    await expectText(page, /pin consumer consumer/);
    await node(page, "queue:queue").locator(".handle").tap();
    await node(page, "consumer:consumer").tap();
    await expectText(page, /consumer consumer <- queue/);

    await swipe([middle(await card(page, "exchange:exchange")), await spot(page, 0.3, 0.3)]);
    await expectText(page, /pin exchange exchange/);
    const { width } = await card(page, "queue:queue");
    await swipe([await spot(page, 0.4, 0.5), await spot(page, 0.2, 0.5)], [await spot(page, 0.6, 0.5), await spot(page, 0.8, 0.5)]);
    expect((await card(page, "queue:queue")).width).toBeGreaterThan(width * 1.5);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
