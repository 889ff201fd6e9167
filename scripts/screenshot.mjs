// Takes a picture of the built site.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { serve } from "./serve.mjs";

const { values: options } = parseArgs({
  options: {
    out: { type: "string", default: "target/warren.png" },
    width: { type: "string", default: "1440" },
    height: { type: "string", default: "810" },
    seconds: { type: "string", default: "9" },
    locale: { type: "string", default: "en" },
    fragment: { type: "string", default: "" },
    dark: { type: "boolean", default: false },
  },
});

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({
    viewport: { width: Number(options.width), height: Number(options.height) },
    colorScheme: options.dark ? "dark" : "light",
    locale: options.locale,
  });
  page.on("console", (message) => console.log(message.text()));
  await page.goto(`${site.url}#${options.fragment}`);
  await page.waitForTimeout(1000 * Number(options.seconds));
  await page.screenshot({ path: options.out });
} finally {
  await browser.close();
  site.close();
}
