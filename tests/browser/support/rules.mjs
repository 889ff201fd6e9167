// The overview's lists of rules and events, and what they put on the stage.
import { button, field, node, openText, showTab } from "./app.mjs";

export const edge = (page, kind) => page.locator(`[data-link=${kind}]`);
export const region = (page, name) => page.locator(`[data-vhost="${name}"]`);
export const callout = (page, kind) => page.locator(`[data-callout=${kind}]`);
export const live = (page, id) => node(page, id).locator("[data-tag=live]");
export const line = (page, start) => page.locator(".line > .row").filter({ hasText: start });

/** Opens `text`, paused at its start, with the overview showing. */
export async function openOverview(page, text) {
  await openText(page, text);
  await showTab(page, "Details");
}

export const deselect = (page) => page.getByRole("tabpanel").getByRole("button", { name: "Close" }).click();

async function unfoldRules(page) {
  if ((await page.locator(".advanced").getAttribute("open")) === null) await page.locator(".advanced > summary").click();
}

export async function addLine(page, kind) {
  await unfoldRules(page);
  await button(page, `Add ${kind}`).click();
}

export async function addEvent(page, label) {
  await unfoldRules(page);
  await field(page, "Add an event…").selectOption({ label });
}

export const unfold = (page) => page.getByRole("tabpanel").getByText("More settings").click();

/** The pairs of a callout and a card, a label or another callout that overlap on the screen. */
export const covered = (page) =>
  page.evaluate(() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((one) => [one, one.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const others = boxes(".stage :is(.card, .label, .bubble, .vhost-name)");
    return boxes(".stage .bubble").flatMap(([bubble, box]) =>
      others
        .filter(([other, its]) => other !== bubble && meet(box, its))
        .map(([other]) => [bubble.parentNode.textContent, other.parentNode.textContent]),
    );
  });
