// What a reader does in a lesson.
import { expect } from "./fixtures.mjs";

export const card = (page) => page.locator(".lesson");
export const result = (page) => page.locator(".lesson-result");
export const selectEdge = (page, name) => page.getByRole("button", { name }).and(page.locator("[data-link]")).press("Enter");

export async function open(page, name) {
  await page.goto(`./#learn/${name}`);
  await expect(card(page)).toBeVisible();
}
