// Stories in <warren-playground>, and the picture that stands in for one.
import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { button, count, node, total } from "./support/app.mjs";
import { LOGS, expect, statsOf, test, widget } from "./support/host.mjs";
import { faultsOf } from "./support/legibility.mjs";
import { POSTER, examples } from "./support/recipes.mjs";

const STORY = examples("Stories")[0].replace("autoplay", "autoplay speed=20");
const BET = `${LOGS}
  lesson "A bet"
  zh "打个赌"
  at 1s step "Watch."
  zh "请看。"
  predict queue errors "How many by 2 s?"
    at 1950ms expect queue errors enqueued=10
    because "Every second one matches."
`;

const panel = (page) => page.locator(".story");
const heightOf = (element) => element.evaluate((it) => it.offsetHeight);
const expectPausedAt = (element, time) => expect.poll(() => element.evaluate((it) => it.paused && it.stats().time)).toBe(time);
const listen = (element) =>
  element.evaluate((it) => {
    window.heard = [];
    for (const type of ["step", "stepend", "answer"]) it.addEventListener(type, ({ detail }) => window.heard.push([type, ...Object.values(detail)].join(" ")));
  });

test("each step of the manual's story runs to its moment, and lights its node or message", async ({ page, host }) => {
  const element = await host.open(STORY);
  await expectPausedAt(element, 1_000);
  await expect(node(page, "producer:app")).toHaveAttribute("aria-pressed", "true");
  const height = await heightOf(element);

  await button(page, "Next").click();
  await expectPausedAt(element, 3_000);
  await expect(panel(page)).toContainText("No binding matches db.info");
  await expect(node(page, "exchange:logs")).toHaveAttribute("data-lit", "lost");
  await expect(page.getByRole("complementary")).toBeHidden();

  await page.keyboard.press("ArrowRight");
  await expectPausedAt(element, 9_000);
  await expect(node(page, "exchange:logs")).not.toHaveAttribute("data-lit");
  await expect(count(page, "queue:errors", "ready")).toHaveText("5");
  await page.getByLabel("pager work").fill("100");
  await expect(count(page, "consumer:pager", "acked")).toHaveText("9");
  await expectPausedAt(element, 9_000);
  expect(await heightOf(element)).toBe(height);
  expect((await new AxeBuilder({ page }).include("warren-playground").analyze()).violations).toEqual([]);

  await button(page, "Back").click();
  await expectPausedAt(element, 3_000);
  await expect(count(page, "consumer:pager", "acked")).toHaveText("1");
  await button(page, "Play").click();
  await expect.poll(async () => (await statsOf(element)).time).toBeGreaterThan(3_000);
});

test("the page drives a story by links, methods and its address, and hears of each step", async ({ page, host }) => {
  const element = await host.open(STORY.replace("autoplay", ""));
  await expectPausedAt(element, 1_000);
  await listen(element);
  await page.getByRole("link", { name: "where the notices end" }).click();
  await expectPausedAt(element, 3_000);
  await element.evaluate((it) => it.next());
  await expectPausedAt(element, 9_000);
  await element.evaluate((it) => it.next());
  await page.getByRole("link", { name: "where the notices end" }).click();
  await expectPausedAt(element, 3_000);
  expect(await page.evaluate(() => window.heard)).toEqual(["step 2", "stepend 2", "step 3", "stepend 3", "step 2", "stepend 2"]);
  expect([page.url(), await element.evaluate((it) => [it.step, it.stepCount])]).toEqual([host.url, [2, 3]]);
  await expect(element.evaluate((it) => it.goTo(0))).rejects.toThrow("from 1");

  await page.goto("about:blank");
  await page.goto(`${host.url}#logs-step-3`);
  await expectPausedAt(element, 9_000);
});

test("a prediction waits where the step before paused, even in a loop", async ({ page, host }) => {
  const element = await host.open(widget("autoplay loop speed=20 step=2 knobs=pager.prefetch", BET));
  await expectPausedAt(element, 1_000);
  await listen(element);
  await expect(page.getByLabel("pager prefetch")).toBeDisabled();
  const movers = [page.getByRole("slider", { name: "Timeline" }), button(page, "Play"), button(page, "Step")];
  for (const control of movers) await expect(control).toBeDisabled();
  await expect(panel(page)).not.toContainText("Every second one");
  await page.getByRole("spinbutton").fill("20");
  await page.keyboard.press("Enter");
  await expect(panel(page)).toContainText("You said 20. The run says 10.Every second one matches.");
  expect(await page.evaluate(() => window.heard)).toEqual(["stepend 2", "answer 2 false"]);
  await expect(movers[0]).toBeEnabled();

  await element.evaluate((it) => (it.lang = "zh"));
  await expect(panel(page)).toContainText("请看。");
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("a figure has a scrubber, a duration, a loop and timed notes", async ({ page, host }) => {
  const element = await host.open(widget("autoplay speed=20 duration=4s", `${LOGS}at 1s note queue errors "Busy now" until=3s`));
  await expectPausedAt(element, 4_000);
  const [scrubber, height] = [page.getByRole("slider", { name: "Timeline" }), await heightOf(element)];
  await expect(page.getByRole("note")).toBeHidden();
  await scrubber.fill("50");
  await expect(total(page, "published")).toHaveText("21");
  await expect(page.getByRole("note")).toHaveText("Busy now");
  expect(await heightOf(element)).toBe(height);
  await scrubber.press("Home");
  await expect(page.getByRole("note")).toBeHidden();

  const latest = await element.evaluate(async (it) => {
    it.toggleAttribute("loop");
    it.play();
    let latest = 0;
    for (; it.stats().time >= latest; await new Promise(requestAnimationFrame)) latest = it.stats().time;
    return latest;
  });
  expect(latest).toBe(4_000);
});

test("a link to a later moment gives the keys the colours of a run from the start", async ({ page, host }) => {
  await host.open(widget("", LOGS.replace("10/s", "2/s")));
  const link = await page.getByRole("link", { name: "Open in Warren" }).getAttribute("href");
  await host.open(["5s", "5500ms"].map((at) => widget(`link="${link}&at=${at}"`, "")).join(""));
  await expect(page.locator(".stage-legend li")).toContainText(["db.error", "db.info", "db.error", "db.info"]);
});

test("a script's mistakes show with their lines, and the scenario still plays", async ({ page, host }) => {
  const scripts = ['step queue erors "Look."', 'predict "How many?"', 'step "Turn it." knobs=nobody.work', 'at 1s step "This." message=99'];
  const elements = await host.open(scripts.map((step) => widget("height=260", `${LOGS}lesson "L"\n${step}`)).join(""));
  await expect(page.getByRole("alert")).toContainText([/line 7.*erors is not in/i, /line 7.*has no expect/i, /line 7.*nobody\.work/i, /line 7.*#99/i]);
  await expect(node(elements.nth(1), "queue:errors")).toBeAttached();
});

for (const [width, language] of [[374, "en"], [700, "zh"]]) {
  test(`every item of the gallery keeps one height through its steps, at ${width} px`, async ({ page, host, baseURL }) => {
    await page.setViewportSize({ width, height: 900 });
    const element = await host.open(widget(`lang=${language}`));
    const names = readdirSync("lessons").map((file) => file.replace(/^\w+-\d+-/, ""));
    const faults = await element.evaluate(async (it, addresses) => {
      const [faults, find] = [[], (selector) => it.shadowRoot.querySelector(selector)];
      const until = async (holds) => {
        do await new Promise(requestAnimationFrame);
        while (!holds());
      };
      await it.ready;
      for (const address of addresses) {
        await new Promise((resolve) => (it.addEventListener("ready", resolve, { once: true }), it.setAttribute("src", address)));
        const heights = new Set();
        for (let step = 1; step <= it.stepCount; step++) {
          const before = find("[aria-live] > div");
          if (step > 1) it.goTo(step);
          await until(() => step === 1 || find("[aria-live] > div") !== before);
          await until(() => find("[aria-pressed]"));
          heights.add([it, find(".telling"), find(".stage-surface")].map((part) => part.offsetHeight).join(" "));
          if (find(".mistakes") || !find("[data-node]")) faults.push(`${address} step ${step}`);
        }
        if (heights.size !== 1) faults.push(`${address} ${[...heights]}`);
      }
      return faults;
    }, names.map((name) => `${baseURL}lessons/${name}`));
    expect(faults).toEqual([]);
  });
}

test("in an iframe, an incident has its controls in view, and plays its solution", async ({ page, host, baseURL }) => {
  await host.open(`<iframe width=374 height=560 src="${baseURL}embed.html?speed=20&src=lessons/quiet-consumer.warren"></iframe>`);
  const frame = page.frameLocator("iframe");
  for (const name of ["Show a solution", "Play"]) await expect(button(frame, name)).toBeInViewport({ ratio: 1 });
  await button(frame, "Show a solution").click();
  await expect(panel(frame)).toContainText("+ bind orders -> invoices order.create");
  await expect(count(frame, "consumer:invoicer", "acked")).not.toHaveText("0");
});

test("in an iframe, the app plays a lesson without its header", async ({ page, host, baseURL }) => {
  await host.open(`<iframe width=700 height=720 src="${baseURL}#learn/topic"></iframe>`);
  const frame = page.frameLocator("iframe");
  for (const name of ["Next", "Pause"]) await expect(button(frame, name)).toBeInViewport({ ratio: 1 });
  await expect(button(frame, "Share")).toBeHidden();
});

test("the app plays a story's moments, message and knobs too", async ({ page, host, context }) => {
  await host.open(STORY);
  const [app] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Open in Warren" }).click()]);
  await button(app, "Next").click();
  await expect(node(app, "exchange:logs")).toHaveAttribute("data-lit", "lost");
  await button(app, "Next").click();
  await app.getByLabel("Speed").selectOption("60×");
  await app.getByLabel("pager work").fill("100");
  await expect(app.getByRole("timer")).toHaveText("0:09.000");
  await expect(count(app, "consumer:pager", "acked")).toHaveText("9");
});

const [FIGURE, TWO_PICTURES, BOX_RULES] = examples("A picture until it is live");
const POSTED = {
  figure: FIGURE,
  story: STORY.replace(/(<warren-playground.*>)([^]*)(?=<\/warren-playground>)/, '$1<img src="logs.svg" alt="Logs"><pre hidden>$2</pre>'),
};

/** Returns what lets the requests go on. */
async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

for (const [kind, body] of Object.entries(POSTED)) {
  test(`the picture of a ${kind} shows until it is live, and the page does not move`, async ({ page, host, baseURL }) => {
    await page.setViewportSize({ width: 716, height: 800 });
    const release = await holdBack(page, "**/*.wasm");
    host.write("logs.svg", POSTER);
    const { origin } = new URL(baseURL);
    const policy = `default-src 'none'; img-src 'self' data:; connect-src ${origin}; script-src ${origin} 'wasm-unsafe-eval'; require-trusted-types-for 'script'; trusted-types 'none'`;
    const element = await host.open(body, `<meta http-equiv="Content-Security-Policy" content="${policy}">`);
    await expect(element.locator("img")).toBeVisible();
    await expect(element.locator("pre")).toBeHidden();
    const height = await heightOf(element);

    release();
    await expect(total(page, "published")).not.toHaveText("0");
    await expect(element.locator("img")).toBeHidden();
    await expect(node(page, "queue:errors")).toBeInViewport({ ratio: 1 });
    expect(await heightOf(element)).toBe(height);
    await button(page, "Explain").click();
    await expect.poll(() => heightOf(element)).toBeGreaterThan(height + 200);
  });
}

test("on a phone, a picture stays inside its widget, which goes live at the same height and can be read", async ({ page, host }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const release = await holdBack(page, "**/*.wasm");
  host.write("logs.svg", POSTER);
  host.write("logs-narrow.svg", POSTER.replaceAll("680", "340").replaceAll("170", "600"));
  host.write("logs.warren", STORY.match(/>([^]*)<\/warren-playground/)[1]);
  const bodies = [
    POSTED.story,
    POSTED.story.replace(/<img.*?>/, '<a href="logs.svg">$&</a>'),
    POSTED.story.replace(/<img.*?>/, TWO_PICTURES),
    widget("src=logs.warren", '<img src="logs.svg" alt="Logs" width="680" height="170">'),
  ];
  const elements = await host.open(bodies.join("").replaceAll("autoplay", "").replaceAll("<warren-playground", "$& loading=eager"));
  await expect(page.locator(".poster > [data-text]")).toHaveCount(bodies.length);
  const room = await page.locator(".frame").first().evaluate((frame) => frame.clientWidth);
  expect(await page.locator("img").evaluateAll((all) => all.map((image) => image.width))).toEqual([room, room, 340, room]);
  const heights = () => elements.evaluateAll((all) => all.map((it) => it.offsetHeight));
  const before = await heights();

  release();
  for (const element of await elements.all()) {
    await expect(count(element, "producer:app", "published")).toHaveText("3");
    expect(await element.evaluate(faultsOf)).toEqual([]);
  }
  expect(await heights()).toEqual(before);
});

test("with the manual's CSS, the box is the same before the script has run and once it is live", async ({ page, host, baseURL }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  host.write("logs.svg", POSTER);
  host.write("plain.html", `<!doctype html><link rel="icon" href="data:,"><style>${BOX_RULES}</style>${FIGURE}`);
  await page.goto(`${host.url}plain.html`);
  const element = page.locator("warren-playground");
  const box = await element.boundingBox();
  expect((await element.locator("img").boundingBox()).width).toBe(box.width);

  await page.addScriptTag({ type: "module", url: `${baseURL}widget.js` });
  await expect(total(page, "published")).not.toHaveText("0");
  expect(await element.boundingBox()).toEqual(box);
});

test("without its WebAssembly, a widget keeps its picture", async ({ page, host, complaints }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  host.write("logs.svg", POSTER);
  const element = await host.open(POSTED.figure);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(element.locator("img")).toBeVisible();
  complaints.length = 0;
});

test("Share's HTML carries a lesson's steps, and a picture that shows without scripts", async ({ page, host, browser }) => {
  await page.goto("./#learn/star-matches-anything");
  await button(page, "Share").click();
  await page.getByLabel("Include a picture").check();
  const snippet = page.getByRole("textbox", { name: "HTML" });
  await expect(snippet).toHaveValue(/<img/);
  await host.open(await snippet.inputValue());
  await expect(button(page, "Run it")).toBeVisible();

  const unscripted = await browser.newPage({ javaScriptEnabled: false });
  await unscripted.goto(host.url);
  expect((await unscripted.getByRole("img").boundingBox()).width).toBeGreaterThan(600);
  await unscripted.setViewportSize({ width: 390, height: 800 });
  expect((await unscripted.getByRole("img").boundingBox()).width).toBeLessThan(390);
  await expect(unscripted.locator("body")).toHaveText("", { useInnerText: true });
  await unscripted.close();
});
