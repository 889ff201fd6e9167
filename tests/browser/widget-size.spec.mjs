// The download, as a reader's browser asks for it, after brotli at its best.
import { spawnSync } from "node:child_process";
import { brotliCompressSync } from "node:zlib";
import { button, node } from "./support/app.mjs";
import { expect, test, widget } from "./support/host.mjs";

// Another compiler moves the sizes by more than the margins, and without wasm-split nothing is deferred.
const hasOutput = (tool, pattern) => pattern.test(spawnSync(tool, ["--version"]).stdout ?? "");
test.skip(!hasOutput("rustc", / 1\.95\./) || !hasOutput("wasm-split", /version/), "the limits are for Rust 1.95 with wasm-split");

/** A function that gives the kilobytes that `site` has sent since its last call. */
function meter(page, site) {
  const bodies = [];
  page.on("response", (response) => response.url().startsWith(site) && bodies.push(response.url()));
  return async (name) => {
    const files = await Promise.all(bodies.splice(0).map(async (url) => (await fetch(url)).arrayBuffer()));
    const size = files.reduce((sum, file) => sum + brotliCompressSync(file).length, 0) / 1000;
    console.log(`${name}: ${size.toFixed(1)} kB in ${files.length} files`);
    return size;
  };
}

test("all that the widget downloads", async ({ page, host, baseURL }) => {
  const kilobytes = meter(page, baseURL);
  await host.open(widget("autoplay knobs=pager.prefetch"));
  await page.getByRole("slider").fill("5");
  for (const name of ["Publish", "Send", "Explain", "Test a key"]) await button(page, name).click();
  await expect(page.getByText("Queues reached")).toBeVisible();
  expect(await kilobytes("Widget")).toBeLessThanOrEqual(250);
});

test("the app's first load", async ({ page, baseURL }) => {
  const kilobytes = meter(page, baseURL);
  await page.goto("./");
  await expect(node(page, "producer:shop")).toBeVisible();
  expect(await kilobytes("App")).toBeLessThanOrEqual(450);
});
