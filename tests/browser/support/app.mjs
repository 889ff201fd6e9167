// What a user does in the app, and what they read off it.
import { expect } from "./fixtures.mjs";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const node = (page, id) => page.locator(`[data-node="${id}"]`);
export const count = (page, id, name) => node(page, id).locator(`[data-count=${name}]`);
export const total = (page, name) => page.locator(`[data-total=${name}]`);
export const drops = (page, id) => page.locator(`[data-drops="${id}"]`);
export const editor = (page) => page.getByLabel("Scenario text");
export const field = (page, label) => page.getByRole("tabpanel").getByLabel(label, { exact: true });
export const showTab = (page, name) => page.getByRole("tab", { name }).click();

/** The scenario's text, whichever tab is shown: the crash dialog keeps a copy ready. */
export const textOf = (page) => page.locator("dialog.crash pre").textContent();
export const expectText = (page, text) => expect.poll(() => textOf(page))[text instanceof RegExp ? "toMatch" : "toBe"](text);

export const numberIn = async (locator) => Number((await locator.textContent()).replace(/\D/g, ""));
export const expectAtLeast = (locator, least) => expect.poll(() => numberIn(locator)).toBeGreaterThanOrEqual(least);

/** Makes Yew panic when it next adds an element to the page. */
export const provokePanic = (page) =>
  page.evaluate(() => {
    Node.prototype.insertBefore = Node.prototype.appendChild = () => {
      throw new Error("planted");
    };
  });

export async function openBlank(page) {
  await page.goto("./?new");
  // The first render is empty too, and hears no keys. The history's entry is written once the scenario is open.
  await page.waitForFunction(() => history.state);
  await expect(page.locator(".empty-state")).toBeVisible();
}

/** Opens `text`, paused at the start of its run. */
export async function openText(page, text) {
  await openBlank(page);
  await showTab(page, "Text");
  await editor(page).fill(text);
  await editor(page).blur();
  await button(page, "Pause").click();
  await button(page, "Reset").click();
}

export async function dropScenario(page, text) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.warren"));
    return transfer;
  }, text);
  await page.locator(".stage").dispatchEvent("drop", { dataTransfer });
}

/** From the start it seeks to time zero first, which skips the 1.5 s in which the first messages are seen leaving. */
export async function play(page, speed) {
  if ((await page.getByRole("timer").textContent()) === "0:00.000") await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await page.getByLabel("Speed").selectOption(`${speed}×`);
  if (await button(page, "Play").isVisible()) await button(page, "Play").click();
}

/** Firefox sends `change` only in the front window, and after a real key, which `fill` does not press. */
export async function retype(input, value) {
  await input.page().bringToFront();
  await input.fill(`${value}0`);
  await input.press("Backspace");
}

export async function enter(input, value) {
  await retype(input, value);
  await input.press("Enter");
}

/** Sets the shown form's fields, by label. */
export async function fill(page, values) {
  for (const [label, value] of Object.entries(values)) {
    const input = field(page, label);
    if (await input.evaluate((element) => element.tagName === "SELECT")) {
      await input.selectOption({ label: value });
    } else {
      await enter(input, value);
    }
  }
}

export async function add(page, kind, name, values = {}) {
  await button(page, `Add ${kind}`).click();
  await fill(page, { Name: name, ...values });
  await expect(node(page, `${kind}:${name}`)).toBeVisible();
}

export const select = (page, id) => node(page, id).locator(".name").click({ force: true });

/** Chooses a line of the header's menu. */
export async function more(page, name) {
  await button(page, "More").click();
  await button(page.locator("#more"), name).click();
}

/** Drags from one node's handle onto another node. */
export async function connect(page, from, to, handle = ".handle") {
  await node(page, from).locator(handle).hover();
  await page.mouse.down();
  const box = await node(page, to).locator(".card").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
}

export async function share(page) {
  await button(page, "Share").click();
  await expect(page).toHaveURL(/#v1\./);
  await expect(page.getByRole("dialog").getByRole("status")).not.toBeEmpty();
  await page.keyboard.press("Escape");
  return page.url();
}

/** The names under Open, in alphabetical order. */
export async function expectSaved(page, names) {
  await button(page, "Open").click();
  await expect.poll(async () => (await page.locator(".saved .name").allTextContents()).sort()).toEqual(names);
  await page.keyboard.press("Escape");
}
