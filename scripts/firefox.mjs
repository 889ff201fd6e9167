// How the tests start a stock Firefox, which Playwright drives over WebDriver BiDi.
import { resolve } from "node:path";
import { onPath } from "./on-path.mjs";

export const executablePath = process.env.WARREN_FIREFOX || onPath("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox");

// Each of Playwright's workers watches a folder of its own.
export const downloadsPath = resolve("target/firefox-downloads", process.env.TEST_PARALLEL_INDEX ?? "");

const firefoxUserPrefs = {
  // It would take the keyboard from the page.
  "browser.download.alwaysOpenPanel": false,
  // Playwright turns off updates and telemetry. These are the rest of what calls out.
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
  // No name is looked up, whatever else may try.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

export const launchOptions = {
  executablePath,
  downloadsPath,
  firefoxUserPrefs,
  // Without this, a release build ignores the settings server above.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
};
