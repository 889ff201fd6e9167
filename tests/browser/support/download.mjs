// Files that the page saves.
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { downloadsPath } from "../../../scripts/firefox.mjs";
import { expect } from "./fixtures.mjs";

/** Playwright hears of no download in Firefox, so this watches the folder. */
async function fromFolder(start) {
  rmSync(downloadsPath, { recursive: true, force: true });
  mkdirSync(downloadsPath, { recursive: true });
  await start();
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(downloadsPath, name), { throwIfNoEntry: false })?.size > 0;
  await expect.poll(() => readdirSync(downloadsPath).map(isWhole)).toEqual([true]);
  const [name] = readdirSync(downloadsPath);
  return { name, bytes: readFileSync(join(downloadsPath, name)) };
}

/** The name and bytes of the file that `start` has the page save. */
export async function download(page, start) {
  if (page.context().browser().browserType().name() === "firefox") return fromFolder(start);
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}
