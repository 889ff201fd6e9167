// How the tests and the screenshot script start a browser.
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { onPath } from "./on-path.mjs";

// The headless shell starts none of the browser's own interface, and so takes a quarter less CPU.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const executablePath = process.env.WARREN_CHROMIUM || onPath(...NAMES) || chromium.executablePath();

export const isInstalled = existsSync(executablePath);
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
