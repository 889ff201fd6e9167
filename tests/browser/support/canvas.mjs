// Places on the stage, and drags between them.
import { node } from "./app.mjs";

export const card = (page, id) => node(page, id).locator(".card").boundingBox();
export const middle = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
export const selected = (page) => page.locator("[data-node][aria-pressed=true]");

/** A point on the stage, by shares of its width and height. */
export async function spot(page, across, down) {
  const stage = await page.locator(".stage").boundingBox();
  return { x: stage.x + stage.width * across, y: stage.y + stage.height * down };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

export const handle = async (page, id, which = ".handle") => middle(await node(page, id).locator(which).boundingBox());

/** The place on the stage that is farthest from every node. */
export async function emptySpot(page) {
  const cards = await page.locator(".node .card").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const room = ({ x, y }) => Math.min(...cards.map((box) => Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom)));
  const spots = await Promise.all([0.05, 0.5, 0.95].flatMap((across) => [0.25, 0.5, 0.8].map((down) => spot(page, across, down))));
  return spots.sort((a, b) => room(b) - room(a))[0];
}

/** Moves each finger, given as its two ends, at once. */
export async function swipe(page, ...fingers) {
  const devtools = await page.context().newCDPSession(page);
  const at = (share) => fingers.map(([from, to], id) => ({ id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1]) await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  // Lifted at speed, a finger starts a fling, and Chromium spends the next tap on stopping it.
  await page.waitForTimeout(200);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
