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
