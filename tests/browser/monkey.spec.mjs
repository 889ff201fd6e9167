// Seeded random use of the whole page. WARREN_MONKEY sets the number of actions and WARREN_SEED the luck.
import { loadEngine } from "../oracle/engine.mjs";
import { button, textOf } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

const ACTIONS = Number(process.env.WARREN_MONKEY ?? 500);
const SEED = Number(process.env.WARREN_SEED ?? 1);
const KEYS = ["Escape", "Escape", "Enter", "Tab", "Delete", "Space", "ArrowRight", "ArrowUp", "Control+z", "Control+y", "Control+d"];
const TYPED = ["0", "1", "3", "20", "500ms", "2s", "5/s", "50%", "a", "order.*", "#", "订单", "two words", '"', "[a, b]", "<b>", "-1"];

/** The middle of one control that a user could reach now. The text editor is left out: half a line is no scenario. */
function reachableControl([selector, draw]) {
  const places = [...document.querySelectorAll(selector)].flatMap((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const place = { x: x + width / 2, y: y + height / 2 };
    const top = width > 0 && document.elementFromPoint(place.x, place.y);
    return top && element.contains(top) && !top.closest(".cm-editor, a[href]") ? [{ place, element }] : [];
  });
  const chosen = places[draw % places.length];
  if (chosen?.element.tagName !== "SELECT") return chosen?.place;
  chosen.element.selectedIndex = draw % chosen.element.options.length;
  chosen.element.dispatchEvent(new Event("change", { bubbles: true }));
}

test("random actions end with no error and a scenario that still loads", async ({ page }) => {
  test.setTimeout(ACTIONS * 1000);
  let state = SEED;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (items) => items[below(items.length)];
  const find = (selector) => page.evaluate(reachableControl, [selector, below(1 << 20)]);
  const click = (place) => place && page.mouse.click(place.x, place.y);
  const isInEditor = () => page.evaluate(() => !!document.activeElement?.closest(".cm-editor, a[href]"));
  const press = async (key) => (await isInEditor()) || page.keyboard.press(key);
  const anyButton = async () => click(await find("button, summary, input[type=checkbox], [role=slider]"));
  const actions = [
    anyButton,
    anyButton,
    anyButton,
    async () => click(await find("[data-node], [data-link], [data-adds]")),
    () => find("select"),
    () => press(pick(KEYS)),
    async () => {
      const box = await find("input[type=text]");
      if (!box) return;
      await page.mouse.click(box.x, box.y, { clickCount: 3 });
      if (!(await isInEditor())) await page.keyboard.insertText(pick(TYPED));
      await press("Enter");
    },
    async () => {
      const [from, to] = [await find(".handle, [data-node], [data-adds]"), await find("[data-node], .stage-surface")];
      if (!from || !to) return;
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x + below(20), to.y + below(20), { steps: 2 });
      await page.mouse.up();
    },
  ];

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  page.on("filechooser", () => {});
  await page.goto("./");
  await expect(button(page, "Pause")).toBeVisible();
  const texts = new Set();
  for (let done = 0; done < ACTIONS; done++) {
    await pick(actions)();
    if (done % 20 === 0) texts.add(await textOf(page));
  }

  await expect(page.locator("dialog.crash")).toBeHidden();
  expect(texts.size).toBeGreaterThan(ACTIONS / 200);
  // Forms can build what the broker refuses, or name what is not there yet. They must never write bad syntax.
  const { Simulation } = await loadEngine("pkg");
  for (const text of texts) {
    try {
      new Simulation(text).free();
    } catch (error) {
      expect(error.message, text).toMatch(/RabbitMQ refuses this line|There is no /);
    }
  }
});
