import { readdirSync, readFileSync } from "node:fs";
import { test, expect, published, widget } from "./support/host.mjs";
import { button, connect, count, drops, editor, expectText, field, fill, node, select, share, showTab } from "./support/app.mjs";
import { card, open, result, selectEdge } from "./support/lessons.mjs";

const folder = new URL("../../lessons/", import.meta.url);
const items = readdirSync(folder).map((file) => {
  const [, en, zh] = readFileSync(new URL(file, folder), "utf8").match(/^(?:lesson|incident|myth) "(.*)".*\nzh "(.*)"/m);
  return { path: file.split("-")[0], name: file.match(/^\w+-\d+-(.*)\.warren$/)[1], en: en.replaceAll("`", ""), zh: zh.replaceAll("`", "") };
});

const next = (page) => button(page, "Next").click();

async function predict(page, guess) {
  if (Array.isArray(guess)) for (const queue of guess) await card(page).getByLabel(queue, { exact: true }).check();
  else await card(page).getByRole("spinbutton").fill(String(guess));
  await page.getByLabel("Speed").selectOption("10×");
  await button(page, "Run it").click();
}

async function expectDone(page, title) {
  await button(page, "Learn").click();
  await expect(page.getByRole("dialog").getByRole("link", { name: title })).toContainText("Done");
}

for (const language of ["en", "zh"]) {
  test.describe(() => {
    test.use({ locale: language === "zh" ? "zh-CN" : "en-GB" });

    test(`the gallery lists every item, and each opens, in ${language}`, async ({ page }) => {
      test.slow();
      await page.goto("./#learn");
      await expect(page.locator(".gallery a:has(.thumbnail .card)")).toHaveCount(items.length);
      expect(await page.locator(".gallery ol").evaluateAll((lists) => lists.map((list) => list.children.length))).toEqual(["tutorial", "lesson", "incident", "myth"].map((path) => items.filter((item) => item.path === path).length));
      for (const item of items) {
        await page.evaluate((name) => (location.hash = `learn/${name}`), item.name);
        await expect(card(page).getByRole("heading")).toHaveText(item[language]);
        const shown = await page.evaluate(() => ({
          isChinese: /\p{Script=Han}/u.test(document.querySelector(".lesson-step > p").textContent),
          hasPicture: document.querySelectorAll("[data-node]").length > 1,
          problems: document.querySelectorAll(".lesson-foul").length,
        }));
        expect(shown, item.name).toEqual({ isChinese: language === "zh", hasPicture: true, problems: 0 });
      }
    });
  });
}

test("a first visit is one click from lesson 1, which plays to its end and leads on", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => request.url().includes("/lessons/") && fetched.push(request.url()));
  await page.goto("./");
  await expect(page.getByRole("link", { name: "Start lesson 1" })).toBeVisible();
  expect(fetched).toEqual([]);
  await page.getByRole("link", { name: "Start lesson 1" }).click();
  await expect(node(page, "producer:app")).toHaveAttribute("aria-pressed", "true");
  await next(page);
  await expect(node(page, "exchange:")).toHaveAttribute("aria-pressed", "true");
  await next(page);
  await expect(button(page, "Play")).toBeVisible();
  await predict(page, 3);
  await expect(result(page)).toContainText("You said 3. The run says 0.");
  await expect(drops(page, "exchange:")).toContainText("×3");
  await next(page);
  await fill(page, { "Routing key": "hello" });
  await expect(result(page)).toContainText("Solved.");
  await page.getByRole("link", { name: "Up next" }).click();
  await expect(card(page).getByRole("heading")).toHaveText("Direct exchanges");
  await page.reload();
  await expectDone(page, /^(1\. )?First message/);
});

test("the topic lesson plays to its end", async ({ page }) => {
  await open(page, "topic");
  await next(page);
  await predict(page, ["everything", "created"]);
  await expect(result(page)).toContainText("Right: created, everything.");
  await next(page);
  await predict(page, []);
  await expect(result(page)).toContainText("You said no queue. The run says created, everything.");
  await next(page);
  await selectEdge(page, /\*\.error/);
  await fill(page, { "Binding key": "#" });
  await expect(card(page)).toContainText("Message 4 from app (db.info) reaches alerts, and should not.");
  await fill(page, { "Binding key": "#.error" });
  await expect(result(page)).toContainText("Solved.");
  await expectDone(page, /Topic exchanges/);
});

test("the fanout lesson plays to its end", async ({ page }) => {
  await open(page, "fanout");
  await next(page);
  await predict(page, 4);
  await expect(result(page)).toContainText("Right: 4.");
  await expect(count(page, "queue:gold-desk", "ready")).toHaveText("4");
  await next(page);
  await connect(page, "exchange:prices", "queue:history");
  await expect(result(page)).toContainText("Solved.");
  await expectDone(page, /Fanout exchanges/);
});

test("an incident is solved by a form, and not by stopping its traffic", async ({ page }) => {
  await open(page, "unacked-grows");
  await select(page, "producer:site");
  await page.keyboard.press("Delete");
  await expect(card(page)).toContainText("The traffic must stay as it was");
  await button(page, "Start over").click();
  await select(page, "consumer:resizer");
  await field(page, "On failure").selectOption("reject");
  await expect(result(page)).toContainText("Solved.");
  await expectDone(page, /Unacked only grows/);
});

test("an incident is solved in a text that holds no spoilers", async ({ page }) => {
  await open(page, "identical-keys");
  await showTab(page, "Text");
  await expectText(page, /^(?![^]*(expect|hint|fix))[^]*"payment\.done "/);
  await editor(page).fill(
    "rabbitmq 4.3\nexchange payments\nqueue receipts\nbind payments -> receipts payment.done\nproducer checkout -> payments key=payment.done\nconsumer mailer <- receipts work=300ms",
  );
  await editor(page).blur();
  await expect(result(page)).toContainText("Solved.");
  await expectDone(page, /The keys look identical/);
});

test("an incident gives its hints one at a time, and then a solution", async ({ page }) => {
  await open(page, "quiet-consumer");
  for (const shown of [0, 1]) {
    await expect(page.locator(".lesson-hint")).toHaveCount(shown);
    await button(page, "Show a hint").click();
  }
  await button(page, "Show a solution").click();
  await expect(card(page)).toContainText("+ bind orders -> invoices order.create");
  await button(page, "Apply it").click();
  await expect(result(page)).toContainText("Solved.");
  await expectDone(page, /A consumer went quiet/);
});

test("a myth that is skipped is not done, and its end says that it is false", async ({ page }) => {
  await open(page, "confirm-means-queued");
  await button(page, "Skip").click();
  await expect(card(page)).toContainText("“A confirm means that a queue has it” is false.");
  await button(page, "Learn").click();
  await expect(page.getByRole("dialog").getByRole("link", { name: /A confirm means/ })).not.toContainText("Done");
  await page.keyboard.press("Escape");
  await button(page, "Go to step 1").click();
  await expect(card(page)).not.toContainText("is false");
  await predict(page, 4);
  await next(page);
  await expectDone(page, /A confirm means/);
});

test("Back, Next and a reload keep the step, a prediction, and a solved task with its edits", async ({ page }) => {
  await open(page, "acknowledgements");
  await predict(page, 3);
  await next(page);
  await fill(page, { Acknowledgement: "manual" });
  await expect(result(page)).toContainText("Solved.");
  await button(page, "Back").click();
  await expect(result(page)).toContainText("You said 3. The run says 4.");
  await next(page);
  await expect(result(page)).toContainText("Solved.");
  await next(page);
  await page.reload();
  await expect(card(page)).toContainText("Step 3 of 4");
  await button(page, "Back").click();
  await expect(result(page)).toContainText("Solved.");
  await expectText(page, /^(?![^]*ack=auto)[^]*consumer worker/);
  await button(page, "Start over").click();
  await expectText(page, /ack=auto/);
});

test("the gallery and a lesson open on the next try after their download has failed", async ({ page }) => {
  const failOnce = (file) =>
    page.evaluate((file) => {
      const { fetch } = window;
      window.fetch = (address, ...rest) => {
        if (!String(address).endsWith(file)) return fetch(address, ...rest);
        window.fetch = fetch;
        return Promise.reject(new TypeError("Failed to fetch"));
      };
    }, file);
  await page.goto("./");
  await failOnce("first-message.warren");
  await page.getByRole("link", { name: "Start lesson 1" }).click();
  await expect(page.getByText("could not be downloaded")).toBeVisible();
  await page.getByRole("link", { name: "Start lesson 1" }).click();
  await expect(card(page)).toBeVisible();

  await failOnce("index.txt");
  await button(page, "Learn").click();
  await button(page, "Try again").click();
  await expect(page.locator(".gallery a")).toHaveCount(items.length);
});

test("in Chinese, the example, a form's choices, the default exchange and a goal's feedback are Chinese", async ({ page }) => {
  await page.goto("./");
  await page.getByLabel("Language").selectOption("zh-Hans");
  await expectText(page, /^title "网上商城"/);
  await select(page, "consumer:biller");
  await page.locator("details.more").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await expect(field(page, "失败时").locator("option")).toHaveText(["拒绝 (reject)", "重新入队 (requeue)", "崩溃 (crash)", "不应答 (hold)"]);

  await open(page, "first-message");
  await expect(node(page, "exchange:").locator(".name")).toHaveText("（默认）");
  await open(page, "unacked-grows");
  await select(page, "consumer:resizer");
  await fill(page, { 预取: "100" });
  await expect(card(page)).toContainText("site 的第 2 条消息（corrupt）一直留在 resizer 手里，始终未确认。");
});

test("a lesson leaves saved work and its undo history alone", async ({ page }) => {
  await page.goto("./");
  await button(page, "New").click();
  await button(page, "Add queue").click();
  await fill(page, { Name: "mine" });
  const stored = () => page.evaluate(() => JSON.stringify({ ...localStorage }));
  const before = await stored();
  await button(page, "Learn").click();
  await page.getByRole("link", { name: /Events nobody asked for/ }).click();
  await expect(node(page, "queue:refunds")).toBeVisible();
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Add queue").click();
  await button(page, "Leave the lesson").click();
  await expect(node(page, "queue:mine")).toBeVisible();
  await expect(page).not.toHaveURL(/#/);
  expect(await stored()).toBe(before);
  await button(page, "Undo").click();
  await expect(node(page, "queue:queue")).toBeVisible();

  await open(page, "fanout");
  await button(page, "Open in editor").click();
  await expect(card(page)).toBeHidden();
  await showTab(page, "Text");
  await expectText(page, /^title "Fanout exchanges"\n\nrabbitmq 4.3\n\nexchange prices fanout/);
});

test("a teacher tries their own lesson, and its link opens as one", async ({ page, context }) => {
  const sample = readFileSync(new URL("../../crate/tests/formats/lesson.warren", import.meta.url), "utf8");
  await page.goto("./?new");
  await showTab(page, "Text");
  await editor(page).fill(sample.replace("enqueued=2", "enqueued=3").replace("How many", "<b>How many"));
  await button(page, "Try the lesson").click();
  await expect(card(page)).toContainText("line 11, column 3: Expected enqueued=3, but found 2.");
  await button(page, "Edit the lesson").click();
  const link = await share(page);

  const pupil = await context.newPage();
  await pupil.goto(link);
  await expect(card(pupil)).toContainText("<b>How many reach billing?");
  await predict(pupil, 2);
  await expect(result(pupil)).toContainText("Right: 2.");
});

test("an item is shared by its short link, and embedded with its steps or without", async ({ page, host, baseURL }) => {
  await open(page, "topic");
  await button(page, "Share").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("textbox", { name: "Link" })).toHaveValue(`${baseURL}#learn/topic`);
  const iframe = await dialog.getByRole("textbox", { name: "Iframe" }).inputValue();
  const widgets = await host.open(widget(`autoplay steps=none src="${baseURL}lessons/topic.warren"`, "") + iframe);
  await expect.poll(() => published(widgets.first())).toBeGreaterThan(0);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(page.frameLocator("iframe").getByRole("heading", { name: "Topic exchanges" })).toBeVisible();
});

test("Chinese names and keys are typed with an input method, and fit their nodes", { tag: "@chromium" }, async ({ page }) => {
  await open(page, "first-message");
  await button(page, "Open in editor").click();
  await select(page, "queue:hello");
  await field(page, "Name").fill("");
  const keyboard = await page.context().newCDPSession(page);
  for (const text of ["d", "ding", "ding dan"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  // The Enter that picks a candidate must not commit the letters typed so far.
  await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await keyboard.send("Input.insertText", { text: "订单支付成功通知队列" });
  await field(page, "Name").press("Enter");
  const queue = node(page, "queue:订单支付成功通知队列");
  const [name, box] = [await queue.locator(".name").boundingBox(), await queue.locator(".card").boundingBox()];
  expect(name.x + name.width).toBeLessThan(box.x + box.width);
  await showTab(page, "Text");
  await expectText(page, /key=订单支付成功通知队列/);
});

test("an incident in an iframe neither takes focus nor scrolls the page around it", async ({ page, baseURL }) => {
  const body = `<div style="height: 3000px"></div><iframe src="${baseURL}#learn/busy-worker" width="1100" height="700"></iframe>`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("./host.html");
  await expect(page.frameLocator("iframe").getByRole("button", { name: "Show a hint" })).toBeVisible();
  expect(await page.evaluate(() => [scrollY, document.activeElement.tagName])).toEqual([0, "BODY"]);
});
