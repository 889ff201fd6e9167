// What an author can ask of <warren-playground>, and what a reader can do with it.
import { readFileSync } from "node:fs";
import { loadEngine } from "../oracle/engine.mjs";
import { button, count, enter, node, total, provokePanic } from "./support/app.mjs";
import { LOGS, expect, published, statsOf, test, widget } from "./support/host.mjs";

const fixture = (name) => readFileSync(`crate/tests/formats/${name}`, "utf8");

test("it plays its text, and its stats are the engine's", async ({ page, host }) => {
  const text = `${LOGS}queue __proto__`;
  const element = await host.open(widget("autoplay", text));
  await expect.poll(() => published(element)).toBeGreaterThan(5);
  await button(page, "Pause").click();
  await element.evaluate((it) => it.seek(30_000));
  await expect(total(page, "published")).toHaveText("301");

  const simulation = new (await loadEngine("pkg")).Simulation(text);
  simulation.advance(30_000);
  expect(await element.evaluate((it) => JSON.stringify(it.stats()))).toBe(JSON.stringify(simulation.stats()));
});

test("the scenario can come from a file or a link, and can be changed", async ({ page, host, baseURL }) => {
  host.write("a.warren", "\ufeffqueue from-file\r\n");
  const link = `${baseURL}#${fixture("v1.link").trim()}&at=10s`;
  const elements = await host.open(widget('src="a.warren" height=200', "") + widget(`autoplay height=300 link="${link}"`, ""));
  await expect(node(page, "queue:from-file")).toBeVisible();
  await expect(count(page, "queue:audit", "ready")).toHaveText("20");
  expect(await elements.last().evaluate((it) => [it.paused, it.stats().time, it.offsetHeight])).toEqual([true, 10_000, 300]);

  await elements.first().evaluate((it) => {
    it.removeAttribute("src");
    it.textContent = "queue from-text";
  });
  await expect(node(page, "queue:from-text")).toBeVisible();
});

test("`ready` waits for the picture, however long that takes to draw", { tag: "@chromium" }, async ({ page, host }) => {
  await host.open(widget());
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 8 });
  const drawn = await page.evaluate(async (text) => {
    const it = Object.assign(document.createElement("warren-playground"), { textContent: text });
    const nodes = () => it.shadowRoot.querySelectorAll("[data-node]").length;
    document.body.replaceChildren(it);
    await it.ready;
    const first = nodes();
    it.textContent = "queue only";
    await new Promise((heard) => it.addEventListener("ready", heard));
    return [first, nodes()];
  }, "exchange logs topic\nqueue errors\nbind logs -> errors #");
  expect(drawn).toEqual([2, 1]);
});

test("a page can play, pause and publish, and hears how each message ends", async ({ page, host }) => {
  const element = await host.open(widget("speed=10", LOGS.replace(/producer.*/, "")));
  await element.evaluate(async (it) => {
    window.heard = [];
    for (const type of ["ready", "play", "pause"]) it.addEventListener(type, () => window.heard.push(type));
    await it.ready;
    it.addEventListener("messageend", ({ detail: { time, ...end } }) => time >= 0 && window.heard.push(end));
    it.publish("logs", "db.info", { body: new Uint8Array([0, 255]), content_type: "image/png" });
    it.publish("logs", "a b.error", { headers: { 'say "hi"\n': [1.5, true, null] }, body: "[x]", messageId: "[7" });
    it.play();
  });
  await expect(total(page, "acked")).toHaveText("1");
  await button(page, "Pause").click();
  await expect.poll(() => page.evaluate(() => window.heard.filter((heard) => heard !== "ready"))).toEqual([
    "play",
    { message: 0, fate: "dropped", reason: "unroutable", exchange: "logs" },
    { message: 1, fate: "acked", queue: "errors" },
    "pause",
  ]);
  await expect(element.evaluate((it) => it.publish("logs", "k", { colour: 1 }))).rejects.toThrow("no option colour");
});

test("a reader can publish, and ask why", async ({ page, host }) => {
  await host.open(widget("speed=5", LOGS.replace(/producer.*/, "")));
  await button(page, "Publish").click();
  await page.getByLabel("Routing key", { exact: true }).fill("db.eror");
  await button(page, "Send").click();
  await expect(total(page, "dropped")).toHaveText("1");
  await page.locator('[data-drops="exchange:logs"]').click();
  await expect(page.getByRole("complementary")).toContainText("db.eror");
  await expect(page.getByRole("complementary")).toContainText("*.error");
});

test("knobs change the run as it goes", async ({ page, host }) => {
  const text = "exchange e topic\nqueue q\nbind e -> q no\nproducer p -> e key=yes rate=50/s\nconsumer c <- q prefetch=1 ack=never";
  const element = await host.open(widget('autoplay controls=none knobs="c.prefetch=1..9, bind q.key, p.rate"', text));
  await enter(page.getByLabel("q key"), "yes");
  await expect(count(page, "queue:q", "unacked")).toHaveText("1");
  await page.getByLabel("c prefetch").fill("7");
  await expect(count(page, "queue:q", "unacked")).toHaveText("7");
  expect((await statsOf(element)).dropped + (await published(element))).toBeGreaterThan(7);
  await expect(button(page, "Pause")).toBeHidden();

  await enter(page.getByLabel("p rate"), "fast");
  await expect(page.getByRole("alert")).toContainText("5/s");
});

test("each widget has its own language and controls", async ({ host }) => {
  const elements = await host.open(`<div lang="zh-CN">${widget("height=250")}${widget("lang=en controls=play height=250")}</div>`);
  await expect(elements.first().getByRole("button", { name: "解释" })).toBeVisible();
  await expect(button(elements.last(), "Play")).toBeVisible();
  await expect(button(elements.last(), "Explain")).toBeHidden();
});

test("Open in Warren carries the scenario to the app", async ({ page, host, context }) => {
  await host.open(widget("", "\n    queue 订单 // kept\n    queue b\n  "));
  const [app] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Open in Warren" }).click()]);
  await expect(node(app, "queue:订单")).toBeVisible();
});

test("what is wrong shows in place, and the rest still loads", async ({ page, host, complaints, browserName }) => {
  const bad = [widget("", "\n  queue good\n  qeue bad"), widget('link="#v1.AAAA"'), widget("src=gone.warren"), widget("knobs=x.y"), widget("", "")];
  const elements = await host.open(bad.join("").replaceAll("<warren-playground", "$& height=140 controls=none"));
  await expect(page.getByRole("alert")).toContainText([/line 2, column 1.*queue.*qeue bad/i, "damaged", "gone.warren: HTTP 404", '"x.y"', "no scenario"]);
  await expect(node(elements.first(), "queue:good")).toBeAttached();
  // Firefox reports no failed request on its console.
  expect(complaints.splice(0)).toEqual(browserName === "firefox" ? [] : [expect.stringContaining("404")]);
});

test("without its WebAssembly, it says so and shows the text", async ({ page, host, complaints }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  const element = await host.open(widget());
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(element.locator("pre")).toContainText("exchange logs topic");
  await expect(element.evaluate((it) => it.ready)).rejects.toThrow();
  complaints.length = 0;
});

test("a fault stops every widget of the page, and each says so and shows its text", async ({ page, host, complaints }) => {
  const elements = await host.open(widget("autoplay height=200") + widget("height=200"));
  await elements.last().evaluate(async (it) => {
    await it.ready;
    it.addEventListener("error", ({ detail }) => (it.title = detail.message));
    CanvasRenderingContext2D.prototype.clearRect = () => {
      throw new Error("planted");
    };
  });
  await expect(page.getByRole("alert")).toContainText(["has stopped", "has stopped"]);
  await expect(elements.locator("pre")).toContainText(["exchange logs topic", "exchange logs topic"]);
  await expect(elements.last()).toHaveAttribute("title", "planted");
  expect(complaints.splice(0).filter((complaint) => !complaint.includes("planted"))).toEqual([]);
});

test("a panic says what happened and where", async ({ page, host, complaints }) => {
  const element = await host.open(widget());
  await element.evaluate((it) => it.ready);
  // A late render may panic first, and take the button away.
  const explain = await button(page, "Explain").elementHandle();
  await provokePanic(page);
  await explain.evaluate((it) => it.click());
  await expect(page.getByRole("alert")).toContainText(/has stopped.*panicked at .*\.rs:\d+/);
  await expect.poll(() => complaints.length).toBeGreaterThan(1);
  await page.close();
  expect(complaints.splice(0).join()).toContain("panicked at");
});

test("the iframe address works in a page that allows no scripts of its own", async ({ page, host, baseURL }) => {
  const address = `${baseURL}embed.html?autoplay&amp;speed=5#${fixture("v1.link")}`;
  host.write("frame.html", `<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><link rel="icon" href="data:,"><iframe width=900 height=440 src="${address}"></iframe>`);
  await page.goto(`${host.url}frame.html`);
  await expect(count(page.frameLocator("iframe"), "queue:audit", "ready")).toHaveText("20");
});
