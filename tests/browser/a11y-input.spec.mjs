// Without a mouse: by keyboard and by screen reader.
import { button, expectText, field, more, node, openBlank, openText } from "./support/app.mjs";
import { card, selected } from "./support/canvas.mjs";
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
  await expectText(page, `consumer worker <- jobs prefetch=1 work=500ms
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

test("the view follows a node that the arrows move out of it", async ({ page }) => {
  await openText(page, "queue a\nqueue b");
  for (let step = 0; step < 8; step++) await node(page, "queue:a").press("Shift+ArrowDown");
  await expectText(page, /^pin queue a/m);
  const [stage, moved] = [await page.locator(".stage").boundingBox(), await card(page, "queue:a")];
  expect(moved.y + moved.height / 2).toBeLessThan(stage.y + stage.height);
});

test("N links to a new node, from either handle", async ({ page }) => {
  await openText(page, "queue jobs");
  await node(page, "queue:jobs").press("n");
  await expect(field(page, "Name")).toBeFocused();
  await press(page, "Escape", "Shift+N");
  await expectText(page, /consumer consumer <- jobs .* retry-keys=jobs.retry/);
  await node(page, "queue:jobs").press("Shift+C");
  await press(page, "n");
  await expectText(page, /dlx-key=jobs.dead/);
});

test("the help sheet lists the shortcuts, and turns single keys off", async ({ page }) => {
  await openBlank(page);
  await button(page, "New").focus();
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
