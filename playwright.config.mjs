import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  forbidOnly: true,
  // A test that passes only on a second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  // Generous, for a busy machine: the tests wait on conditions, so a quick one is not slowed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    launchOptions,
    actionTimeout: 30_000,
    locale: "en",
    viewport: { width: 1440, height: 810 },
    screenshot: "only-on-failure",
  },
});
