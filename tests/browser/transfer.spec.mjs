import { readFileSync } from "node:fs";
import { button, count, editor, expectAtLeast, more, node, openText, select, showTab, textOf } from "./support/app.mjs";
import { download } from "./support/download.mjs";
import { expect, test } from "./support/fixtures.mjs";

const FILE = "crate/tests/definitions/whole-broker.json";
const TEXT = readFileSync(FILE, "utf8");

const dialog = (page) => page.locator("dialog.transfer");
const nodes = (page) => page.locator("[data-node]");
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

async function pick(page, command, file) {
  await more(page, command);
  await dialog(page).locator("input[type=file]").setInputFiles(file);
}

async function paste(page, text, verb) {
  await dialog(page).getByLabel("Or paste its text").fill(text);
  await dialog(page).getByRole("button", { name: verb, exact: true }).click();
}

test("a picked file becomes a topology with a report, and one click adds traffic", async ({ page }) => {
  await page.goto("./");
  await pick(page, "Import from RabbitMQ", FILE);
  await expect(dialog(page)).toContainText("Exchanges: 3 · Queues: 4 · Bindings: 3");
  await expect(dialog(page).getByText("does not simulate the exchange type x-jms-topic")).toBeVisible();
  await dialog(page).getByRole("button", { name: "Add traffic" }).click();
  await expectAtLeast(count(page, "consumer:from billing", "acked"), 1);
  expect(await stored(page)).toContain("billing.retry");
  expect((await stored(page)) + (await textOf(page))).not.toContain("canary");
});

test("broken JSON gets its line and cause, and the scenario stays", async ({ page }) => {
  await openText(page, "queue mine");
  await more(page, "Import from RabbitMQ");
  await paste(page, '{\n"queues": [\n{"name": "a"},\n]}', "Import");
  await expect(dialog(page).getByRole("alert")).toContainText(/line 4.*trailing comma/);
  expect(await textOf(page)).toBe("queue mine");
  await paste(page, '{"queues": [{"name": "<img src=x>"}]}', "Import");
  await expect(node(page, "queue:<img src=x>")).toBeAttached();
});

test("definitions dropped on the page, or pasted into the text, are imported and never stored", { tag: "@chromium" }, async ({ page }) => {
  for (const type of ["drop", "paste"]) {
    await openText(page, "queue mine");
    await showTab(page, "Text");
    await editor(page).evaluate(
      (target, [type, text]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], "export"));
        data.setData("text/plain", text);
        const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        target.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
      },
      [type, TEXT],
    );
    await button(page, "Just the topology").click();
    await expect(node(page, "queue:billing.retry")).toBeVisible();
    expect(await stored(page)).not.toContain("canary");
  }
});

test("an export can be read and downloaded", async ({ page }) => {
  await openText(page, "queue jobs ttl=10s\nqueue mine exclusive");
  await more(page, "Export");
  await dialog(page).getByText("Python", { exact: true }).click();
  await expect(dialog(page).locator("pre")).toContainText('channel.queue_declare("jobs"');
  await expect(dialog(page)).toContainText("queue mine");
  const { bytes } = await download(page, () => button(page, "Download topology.py").click());
  expect(String(bytes)).toContain('{"x-message-ttl": 10000}');
});

test("a comparison shows changes and the keys that go elsewhere", async ({ page }) => {
  await openText(page, "exchange x topic\nqueue q ttl=2s\nbind x -> q a.*");
  await more(page, "Compare with a file");
  await paste(page, "exchange x topic\nqueue q ttl=1s\nbind x -> q a.#", "Compare");
  await expect(dialog(page)).toContainText("x-message-ttl: 1000 → 2000");
  await expect(dialog(page)).toContainText(/a, a\.any\.any sent to x\s*no longer reaches q/);
  await button(page, "Swap sides").click();
  await expect(dialog(page)).toContainText("now reaches q");
});

test("a large topology is narrowed by name, vhost and focus", async ({ page }) => {
  const chain = (n) => `exchange x${n} fanout\nqueue q${n}\nbind x${n} -> q${n}`;
  const chains = Array.from({ length: 9 }, (_, n) => chain(n));
  await openText(page, `${chains.join("\n")}\nbind x1 -> exchange x2\nqueue far vhost=eu`);
  await expect(nodes(page)).toHaveCount(19);
  await page.getByLabel("Filter by name").fill("Q2");
  await expect(nodes(page)).toHaveCount(2);
  await select(page, "queue:q2");
  await button(page, "Focus").click();
  await expect(nodes(page)).toHaveCount(3);
  await button(page, "Reset").click();
  await expect(nodes(page)).toHaveCount(3);
  await button(page, "Show everything").click();
  await page.getByRole("search").getByLabel("Vhost").selectOption("eu");
  await expect(nodes(page)).toHaveCount(1);
});

const pasteInto = (target, text) =>
  target.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
  }, text);

test("no password gets in by a paste or by typing", { tag: "@chromium" }, async ({ page }) => {
  await openText(page, "queue mine");
  await showTab(page, "Text");
  await pasteInto(page.locator("body"), '{"x-death": [{"queue": "work"}]}');
  await expect(page.getByRole("alert")).toContainText("dead letter's headers");
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText('\nnote "amqp://u:canary@h"');
  await expect.poll(() => stored(page)).toContain("removed-1@h");
  expect(await stored(page)).not.toContain("canary");
  await pasteInto(editor(page), "default_user = app\ndefault_pass = canary");
  await expect(dialog(page).getByRole("alert")).toContainText("Line 2");
  await page.keyboard.press("Escape");
  await pasteInto(editor(page), `kind: ConfigMap\ndata:\n  definitions.json: |\n${TEXT.replace(/^/gm, "    ")}`);
  await button(page, "Just the topology").click();
  await expect(node(page, "queue:billing.retry")).toBeVisible();
  expect(await stored(page)).not.toContain("canary");
});

test("a comparison says which side has the mistake", async ({ page }) => {
  await openText(page, "queue q ttl=soon");
  await more(page, "Compare with a file");
  await paste(page, "queue q", "Compare");
  await expect(dialog(page).getByRole("alert")).toContainText("The problem is in the open scenario");
});

test("a worker that failed to download works on the next try", { tag: "@chromium" }, async ({ page }) => {
  await openText(page, "queue jobs");
  await expect(button(page, "No findings")).toBeVisible();
  await page.route("**/start-worker.js", (route) => route.abort(), { times: 1 });
  await more(page, "Export");
  await button(page, "Try again").click();
  await expect(dialog(page).locator("pre")).toContainText('"jobs"');
});

test("a comparison draws what changed and where messages are lost", async ({ page }) => {
  const topology = (key) => `exchange dlx\nqueue work dlx=dlx dlx-key=${key}\nqueue dead\nbind dlx -> dead dead`;
  await openText(page, topology("daed"));
  await more(page, "Compare with a file");
  await paste(page, `${topology("dead")}\nqueue old`, "Compare");
  const picture = dialog(page).locator(".change-map");
  await expect(picture.locator(".part.changed")).toHaveText(/work\s*Changed\s*Dead letters go nowhere/);
  await expect(picture.locator(".part.queue.lost")).toHaveText(/dead\s*Loses messages/);
  await expect(picture.locator(".part.removed")).toContainText("old");
  await expect(picture.locator(".link.added")).toContainText("daed");
  await expect(dialog(page)).toContainText("A live broker cannot take this without deleting the queue");
});
