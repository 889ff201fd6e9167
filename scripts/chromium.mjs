// How the tests and the screenshot script start a browser.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)))
  .find(existsSync);

const executablePath = process.env.WARREN_CHROMIUM || onPath || chromium.executablePath();

export const isInstalled = existsSync(executablePath);
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
