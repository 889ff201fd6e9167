// How the widget behaves on someone else's page.
import { button, node } from "./support/app.mjs";
import { LOGS, expect, published, statsOf, test, widget } from "./support/host.mjs";

const GAP = '<div style="height: 4000px"></div>';

/** How many frames anything asks for while the test itself waits for twenty. */
const framesAskedFor = (page) =>
  page.evaluate(async () => {
    const [request, asked] = [window.requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => asked.push(callback) && request(callback);
    for (let frame = 0; frame < 20; frame++) await new Promise((resolve) => request(resolve));
    window.requestAnimationFrame = request;
    return asked.length;
  });

function requestsOf(page) {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  return (ending) => requested.filter((url) => url.endsWith(ending));
}

test("it needs only its origin and wasm-unsafe-eval from a Content Security Policy", async ({ page, host, baseURL }) => {
  const { origin } = new URL(baseURL);
  const policy = `default-src 'none'; img-src data:; connect-src ${origin}; script-src ${origin} 'wasm-unsafe-eval'; require-trusted-types-for 'script'`;
  const element = await host.open(widget("autoplay knobs=pager.prefetch"), `<meta http-equiv="Content-Security-Policy" content="${policy}">`);
  await page.locator('[data-drops="exchange:logs"]').click();
  await expect(page.getByRole("complementary")).toContainText("db.info");
  await button(page, "Test a key").click();
  await button(page, "Publish").click();
  await expect(element).toHaveCSS("display", "block");
  await expect(node(page, "consumer:pager")).toBeInViewport({ ratio: 1 });
});

test("it leaves the address, storage, keys, scrolling and styles alone", async ({ page, host }) => {
  const styles = "<style>body { letter-spacing: 9px; text-transform: uppercase } button, svg { display: none }</style>";
  const element = await host.open(`${widget("autoplay")}<p class="button">Text</p>${GAP}`, styles);
  await expect(button(page, "Pause")).toHaveCSS("letter-spacing", "normal");
  await expect(page.locator("p.button")).toHaveCSS("display", "block");
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => window.keys.push([event.key, event.defaultPrevented]));
  });
  await page.keyboard.press("Control+z");
  await button(page, "Publish").click();
  await page.getByLabel("Routing key", { exact: true }).press("s");
  await button(page, "Send").click();
  expect(await page.evaluate(() => window.keys)).toEqual([["Control", false], ["z", false]]);

  await element.hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(200);
  expect(page.url()).toBe(host.url);
  expect(await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie])).toEqual([0, 0, ""]);
});

test("it loads only near the viewport, and runs only in it", async ({ page, host }) => {
  const requests = requestsOf(page);
  const element = await host.open(GAP + widget("autoplay"));
  expect(await framesAskedFor(page)).toBe(0);
  expect(requests(".wasm")).toEqual([]);
  const before = await statsOf(element);

  await element.scrollIntoViewIfNeeded();
  await expect.poll(() => published(element)).toBeGreaterThan(0);
  expect([before.published, Object.keys(before)]).toEqual([0, Object.keys(await statsOf(element))]);
  expect(await framesAskedFor(page)).toBeGreaterThan(10);

  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => framesAskedFor(page)).toBe(0);
  const meanwhile = await published(element);
  await element.scrollIntoViewIfNeeded();
  await expect.poll(() => published(element)).toBeGreaterThan(meanwhile);

  await button(page, "Pause").click();
  await expect.poll(() => framesAskedFor(page)).toBe(0);
});

test("twenty on a page share one download, and each has its own run", async ({ page, host }) => {
  const requests = requestsOf(page);
  const widgets = Array.from({ length: 20 }, (_, index) => widget("autoplay controls=none height=150", LOGS.replace("rate=10/s", `rate=100/s count=${index + 1}`)));
  const elements = await host.open(`<div style="display: grid; grid-template-columns: repeat(5, 1fr)">${widgets.join("")}</div>`);
  const counts = () => elements.evaluateAll((all) => all.map((it) => it.stats().published));
  await expect.poll(counts).toEqual(widgets.map((_, index) => index + 1));
  expect(requests(".wasm")).toHaveLength(1);
});

test("it survives being moved, removed and added again", async ({ page, host }) => {
  const element = await host.open(`<main></main>${widget("autoplay")}`);
  await expect.poll(() => published(element)).toBeGreaterThan(3);
  const handle = await element.elementHandle();
  await handle.evaluate((it) => document.querySelector("main").append(it));
  const moved = await published(handle);
  expect(moved).toBeGreaterThan(3);
  await expect.poll(() => published(handle)).toBeGreaterThan(moved);

  await handle.evaluate((it) => it.remove());
  await expect.poll(() => framesAskedFor(page)).toBe(0);
  const removed = await published(handle);
  await handle.evaluate((it) => document.body.append(it));
  await expect(node(page, "queue:errors")).toHaveCount(1);
  await expect.poll(() => published(handle)).toBeGreaterThan(removed);
});

test("it follows the page between light and dark", { tag: "@chromium" }, async ({ page, host }) => {
  const [LIGHT, DARK] = ["rgb(247, 244, 238)", "rgb(20, 23, 28)"];
  const styles = "<style>.night { background: #111; color: oklch(0.9 0 0) } .auto { color-scheme: light dark }</style>";
  const elements = await host.open(widget("height=200") + widget("height=200 theme=dark"), styles);
  const looks = async (colour) => expect(elements.first().locator(".stage")).toHaveCSS("background-color", colour);
  const pageClass = (name) => page.evaluate((name) => (document.documentElement.className = name), name);
  await looks(LIGHT);
  await expect(elements.last().locator(".stage")).toHaveCSS("background-color", DARK);
  await pageClass("night");
  await looks(DARK);
  await pageClass("auto");
  await looks(LIGHT);
  await page.emulateMedia({ colorScheme: "dark" });
  await looks(DARK);
  await pageClass("");
  await looks(LIGHT);
});
