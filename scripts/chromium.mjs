// How the tests and the screenshot script start a browser.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)))
  .find(existsSync);

/** Without an `executablePath`, Playwright uses the Chromium that it downloaded. */
export const launchOptions = {
  executablePath: process.env.WARREN_CHROMIUM || onPath,
  args: ["--disable-gpu", "--disable-quic"],
};
