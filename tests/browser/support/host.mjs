// Someone else's site: a folder of pages, served from another origin than the widget's.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { serve } from "../../../scripts/serve.mjs";
import { expect, test as base } from "./fixtures.mjs";

export { expect };

export const LOGS = `
  exchange logs topic
  queue errors
  bind logs -> errors *.error
  producer app -> logs key=[db.error, db.info] rate=10/s
  consumer pager <- errors prefetch=1 work=10ms
`;

export const widget = (attributes = "", text = LOGS) => `<warren-playground ${attributes}>${text}</warren-playground>`;
export const statsOf = (element) => element.evaluate((it) => it.stats());
export const published = async (element) => (await statsOf(element)).published;

export const test = base.extend({
  host: async ({ page, baseURL }, use, { outputDir }) => {
    const folder = join(outputDir, "host");
    const write = (name, content) => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    };
    write("index.html", "");
    const site = await serve(folder, 0);
    /** Shows a page with the widget's script and `body`, and returns its widgets. */
    const open = async (body, head = "") => {
      const script = `<script type="module" src="${baseURL}widget.js"></script>`;
      write("index.html", `<!doctype html><meta charset="utf-8">${head}<link rel="icon" href="data:,">${script}<body>${body}`);
      await page.goto(site.url);
      return page.locator("warren-playground");
    };
    await use({ url: site.url, folder, write, open });
    site.close();
  },
});
