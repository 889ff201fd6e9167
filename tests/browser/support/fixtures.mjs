// Every browser test imports `test` from here. It serves the built site under a sub-path, and fails
// on a console error, an uncaught exception or a request to another host.
import { test as base, expect } from "@playwright/test";
import { serve } from "../../../scripts/serve.mjs";

export { expect };

function watch(context, baseURL, complaints) {
  context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(String(error.error())));
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== new URL(baseURL).hostname) complaints.push(`requested ${request.url()}`);
  });
}

export const test = base.extend({
  site: [
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  baseURL: ({ site }, use) => use(site.url),

  // A test that expects a complaint takes it out of this list.
  complaints: [
    async ({ context, baseURL }, use) => {
      const complaints = [];
      watch(context, baseURL, complaints);
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],

  // A page in a second browser profile, which shares no storage with the first.
  strangersPage: async ({ browser, baseURL, complaints }, use) => {
    const context = await browser.newContext();
    watch(context, baseURL, complaints);
    await use(await context.newPage());
    await context.close();
  },
});
