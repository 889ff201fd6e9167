import { defineConfig } from "@playwright/test";
import * as chromium from "./scripts/chromium.mjs";
import * as firefox from "./scripts/firefox.mjs";

const MAIN_TESTS = /\b(stage|explain|editing|time|storage|share|widget)\.spec|the topic lesson/;

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: "100%",
  forbidOnly: true,
  // Generous, for a busy machine: the tests wait on conditions, so a quick one is not slowed.
  timeout: 180_000,
  expect: { timeout: process.env.CI ? 30_000 : 12_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    locale: "en",
    viewport: { width: 1440, height: 810 },
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "chromium", use: { launchOptions: chromium.launchOptions } },
    {
      name: "firefox",
      grep: process.env.WARREN_ALL_IN_FIREFOX ? /./ : MAIN_TESTS,
      // These need what only Chromium lets a test do: touch, an input method, the clipboard, a media feature.
      grepInvert: /@chromium|\b(touch|a11y|monkey|widget-size)\.spec/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefox.launchOptions },
    },
  ],
});
