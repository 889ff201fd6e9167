// A loose guard against a download that grows by accident. `./dev bench` measures what a reader feels.
import { brotliCompressSync, constants } from "node:zlib";
import { button } from "./support/app.mjs";
import { expect, test, widget } from "./support/host.mjs";

// The widget is over its target of 480 kB. Lower this as it shrinks.
const MOST_KILOBYTES = 700;

test("all that the widget downloads", async ({ page, host, baseURL }) => {
  const addresses = [];
  page.on("response", (response) => response.url().startsWith(baseURL) && addresses.push(response.url()));
  await host.open(widget("autoplay knobs=pager.prefetch"));
  await page.getByLabel("pager prefetch").fill("5");
  for (const name of ["Publish", "Send", "Explain", "Test a key"]) await button(page, name).click();
  await expect(page.getByText("Queues reached")).toBeVisible();

  const files = await Promise.all(addresses.map(async (address) => (await fetch(address)).arrayBuffer()));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 11 };
  const kilobytes = files.reduce((sum, file) => sum + brotliCompressSync(file, { params }).length, 0) / 1000;
  console.log(`Widget: ${kilobytes.toFixed(1)} kB after brotli, in ${files.length} files`);
  expect(kilobytes).toBeLessThanOrEqual(MOST_KILOBYTES);
});
