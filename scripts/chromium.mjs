// How the tests and the screenshot script start a browser.
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { onPath } from "./on-path.mjs";

const executablePath = process.env.WARREN_CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome") || chromium.executablePath();

export const isInstalled = existsSync(executablePath);
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
