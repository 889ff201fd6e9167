// The share dialog: each thing that it gives is opened again.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { extname } from "node:path";
import { deflateRawSync } from "node:zlib";
import { button, count, node, openText, play, showTab, total } from "./support/app.mjs";
import { download } from "./support/download.mjs";
import { LOGS, expect, test } from "./support/host.mjs";

const NAMES = ["<img src=x onerror=console.error(1)>", "</warren-playground>", "&amp; ]]> <!--"];
const HOSTILE = `title "\\"></iframe><script>console.error(1)</script>\\u{1}"\n\n${NAMES.map((name) => `queue "${name}"`).join("\n")}
producer p -> "" key="${NAMES[0]}" rate=20/s`;

const shared = (page, label) => page.getByRole("dialog").getByRole("textbox", { name: label }).inputValue();
const save = (page, name) => download(page, () => page.getByRole("dialog").getByRole("button", { name }).click());

async function expectNames(root) {
  for (const name of NAMES) await expect(node(root, `queue:${name}`)).toBeVisible();
}

test("hostile names stay text in both snippets", async ({ page, host }) => {
  await openText(page, HOSTILE);
  await button(page, "Share").click();
  const [element, iframe] = [await shared(page, "HTML"), await shared(page, "Iframe")];
  host.write("pasted.html", `<!doctype html><link rel="icon" href="data:,">${iframe}${element}`);
  await page.goto(`${host.url}pasted.html`);
  await expectNames(page.locator("warren-playground"));
  await expectNames(page.frameLocator("iframe"));
  expect(await page.evaluate(() => [...document.body.querySelectorAll("*")].map((it) => it.localName))).toEqual(["iframe", "script", "warren-playground"]);
});

test("the file is the text, and the pictures and the video show the stage", async ({ page, host }) => {
  await openText(page, HOSTILE);
  await play(page, 1);
  await button(page, "Share").click();
  const file = await save(page, ".warren");
  expect([file.name, String(file.bytes)]).toEqual([expect.stringMatching(/^[^<>/]+\.warren$/), HOSTILE]);
  const [svg, png, video] = [await save(page, "Animated SVG"), await save(page, "PNG"), await save(page, "video")];
  expect([svg, png, video].map(({ name }) => extname(name))).toEqual([".svg", ".png", expect.stringMatching(/mp4|webm/)]);
  host.write("picture", png.bytes);
  host.write("video", video.bytes);

  host.write("files.html", `<link rel="icon" href="data:,"><video src="video" muted autoplay></video><img src="picture">`);
  await page.goto(`${host.url}files.html`);
  await expect.poll(() => page.locator("video").evaluate((it) => it.currentTime)).toBeGreaterThan(1);
  const colours = await page.locator("img, video").evaluateAll((all) =>
    all.map((picture) => {
      const context = new OffscreenCanvas(200, 200).getContext("2d");
      context.drawImage(picture, 0, 0, 200, 200);
      return new Set(new Uint32Array(context.getImageData(0, 0, 200, 200).data.buffer)).size;
    }),
  );
  expect(Math.min(...colours)).toBeGreaterThan(100);

  const drawn = await page.evaluate((text) => {
    const all = [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("*")];
    return { tags: [...new Set(all.map((it) => it.localName))], words: all[0].textContent };
  }, String(svg.bytes));
  expect(["svg", "title", "desc", "style", "rect", "g", "path", "text", "tspan", "circle", "animate", "animateMotion"]).toEqual(expect.arrayContaining(drawn.tags));
  expect(drawn.tags).toContain("animateMotion");
  expect(drawn.words).toContain("</warren-playground>");
});

test("a link opens at its moment, with its message and what was done by hand", async ({ page, strangersPage, host }) => {
  await openText(page, LOGS.replace(/producer.*/, ""));
  await showTab(page, "Publish");
  await page.getByRole("tabpanel").getByRole("button", { name: "Publish" }).click();
  await play(page, 1);
  await page.locator('[data-drops="exchange:logs"]').click();
  if (await button(page, "Pause").isVisible()) await button(page, "Pause").click();
  await button(page, "Share").click();
  await expect(page.getByText("not in this link")).toBeVisible();
  await page.getByLabel(/Open paused at .* message #0/).check();
  await expect(page.getByText("not in this link")).toBeHidden();

  await strangersPage.goto(await shared(page, "Link"));
  await expect(strangersPage.getByRole("timer")).toHaveText(await page.locator("[role=timer]").textContent());
  await expect(total(strangersPage, "dropped")).toHaveText("1");
  await expect(strangersPage.getByRole("tab", { name: "Explain" })).toHaveAttribute("aria-selected", "true");

  // Far down someone's page, each snippet opens there too, and takes neither the focus nor the scroll.
  const [element, iframe] = [await shared(page, "HTML"), await shared(page, "Iframe")];
  const app = `<iframe src="${await shared(page, "Link")}" width="390" height="400"></iframe>`;
  host.write("far.html", `<!doctype html><link rel="icon" href="data:,"><p style="height: 900px"></p>${element}${iframe}${app}`);
  await strangersPage.goto(`${host.url}far.html`);
  await expect(strangersPage.locator("warren-playground .explain .ends")).toBeVisible();
  await expect(strangersPage.frameLocator("iframe >> nth=1").locator(".explain .ends")).toBeVisible();
  expect(await strangersPage.locator("warren-playground").evaluate((it) => [it.paused, it.stats().dropped])).toEqual([true, 1]);
  expect(await strangersPage.evaluate(() => [scrollY, document.activeElement.localName])).toEqual([0, "body"]);
});

test("the dialog warns of a link too long for chat, and saves no picture of nothing", async ({ page }) => {
  const noise = (seed) => createHash("sha512").update(`${seed}`).digest("hex");
  await openText(page, Array.from({ length: 30 }, (_, line) => `// ${noise(line)}`).join("\n"));
  await button(page, "Share").click();
  await expect(page.getByText("cut such a link short")).toBeVisible();
  for (const name of ["Animated SVG", "PNG", "Still SVG", "6 s video"]) {
    await button(page, name).click();
    await expect(page.getByRole("dialog").getByRole("status")).toContainText("no picture to save");
  }
});

test("a link of each released format opens", async ({ page }) => {
  for (const name of readdirSync("crate/tests/formats").filter((name) => name.endsWith(".link"))) {
    await page.goto(`./#${readFileSync(`crate/tests/formats/${name}`, "utf8").trim()}`);
    await expect(count(page, "queue:billing.retry", "ready")).toBeVisible();
  }
});

test("a cut-off, newer or oversized link says so, and loses no saved work", async ({ page, context }) => {
  await openText(page, "queue mine");
  const saved = () => page.evaluate(() => JSON.stringify(localStorage));
  const before = await saved();
  const refused = [
    [readFileSync("crate/tests/formats/v1.link", "utf8").slice(0, 80), /damaged/],
    ["v9.AAAA", /newer/],
    [`v1.${deflateRawSync(Buffer.alloc(50 << 20, "x")).toString("base64url")}`, /4 M/],
  ];
  for (const [fragment, message] of refused) {
    const tab = await context.newPage();
    await tab.goto(`./#${fragment}`);
    await expect(tab.getByRole("alert")).toContainText(message);
    await expect(node(tab, "queue:mine")).toBeVisible();
  }
  expect(await saved()).toBe(before);
});
