// Moving through time, as a user does.
import { button } from "./app.mjs";
import { expect } from "./fixtures.mjs";

export const timeline = (page) => page.getByRole("slider", { name: "Timeline" });
export const clock = (page) => page.getByRole("timer");
export const mark = (page, sort) => page.locator(`[data-mark=${sort}]`);

/** Goes to a whole second of the first 30: close to it with the mouse, and onto it with a key. */
export async function scrubTo(page, seconds) {
  await timeline(page).scrollIntoViewIfNeeded();
  const track = await page.locator(".track").boundingBox();
  await page.mouse.click(track.x + (track.width * (seconds - 0.25)) / 30, track.y + 2);
  await timeline(page).press("ArrowRight");
  await expect(clock(page)).toHaveText(`0:${String(seconds).padStart(2, "0")}.000`);
}

export async function openDrawerTab(page, name) {
  if ((await button(page, "Activity").getAttribute("aria-expanded")) === "false") await button(page, "Activity").click();
  await page.getByRole("region", { name: "Activity" }).getByRole("tab", { name }).click();
}
