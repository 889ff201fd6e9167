// Each task's first fix, made as a reader would: in the forms and on the stage, never in the text.
import { readdirSync, readFileSync } from "node:fs";
import { add, button, connect, field, fill, select } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { card, open, result, selectEdge } from "./support/lessons.mjs";

const unfold = async (page) => {
  const more = page.getByRole("tabpanel").locator("details.more:not([open]) > summary");
  if (await more.isVisible()) await more.click();
};
const set = (id, values) => async (page) => {
  await select(page, id);
  await unfold(page);
  await fill(page, values);
};
const tick = (id, label, checked) => async (page) => {
  await select(page, id);
  await unfold(page);
  await field(page, label).setChecked(checked);
};
const setEdge = (name, values) => async (page) => {
  await selectEdge(page, name);
  await fill(page, values);
};
const setRule = (name, values) => async (page) => {
  await page.getByRole("tabpanel").getByRole("button", { name }).first().click();
  await fill(page, values);
};
const bind = (from, to, key) => async (page) => {
  await connect(page, from, to);
  if (key) await fill(page, { "Binding key": key });
};
const create = (kind, name, values) => async (page) => {
  await page.keyboard.press("Escape");
  await add(page, kind, name, values);
};
const deadLetter = (queue, to) => set(`queue:${queue}`, { "Dead-letter exchange": "(default exchange)", "Dead-letter key": to });

const FIXES = {
  "quiet-consumer": [bind("exchange:orders", "queue:invoices", "order.create")],
  "identical-keys": [setEdge(/payment\.done/, { "Binding key": "payment.done" })],
  "one-service-misses-out": [setEdge(/payment .*service-b/, { "From exchange": "payments" })],
  "unwanted-events": [set("exchange:events", { Type: "topic" })],
  "works-in-test": [set("producer:shop", { "Virtual host": "staging" })],
  "cannot-bind": [setRule(/^user reports/i, { "May read": "^reports|^orders$" })],
  "payments-lag": [
    create("queue", "analytics"),
    setEdge(/click/, { To: "analytics (queue)" }),
    create("consumer", "analyst", { "Consumes from": "analytics" }),
  ],
  "unacked-grows": [create("queue", "failed"), deadLetter("images", "failed"), set("consumer:resizer", { "On failure": "reject" })],
  "loops-after-upgrade": [set("consumer:biller", { "Fails by": "reject" })],
  "busy-worker": [create("queue", "parked"), deadLetter("orders", "parked"), set("consumer:worker", { "On failure": "reject" })],
  "empty-dead-letter-queue": [set("queue:billing", { "Dead-letter key": "billing" })],
  "traffic-explodes": [
    create("queue", "parked"),
    deadLetter("dead", "parked"),
    set("consumer:replayer", { "Key for each retry": "[order, order]" }),
  ],
  "batch-floods": [set("exchange:stock", { Type: "topic" })],
  "first-message": [set("producer:app", { "Routing key": "hello" })],
  direct: [bind("exchange:logs", "queue:archive", "warning")],
  fanout: [bind("exchange:prices", "queue:history")],
  topic: [setEdge(/\*\.error/, { "Binding key": "#.error" })],
  headers: [setEdge(/files .*acme/, { Match: "all-with-x" })],
  "designing-keys": [bind("exchange:events", "queue:tracking", "ship.#")],
  "publish-subscribe": [bind("exchange:orders", "exchange:partners", "order.paid")],
  prefetch: [set("consumer:fast", { Prefetch: "1" }), set("consumer:slow", { Prefetch: "1" })],
  acknowledgements: [set("consumer:worker", { Acknowledgement: "manual" })],
  priority: [set("consumer:ana", { Prefetch: "1" }), set("consumer:bo", { Prefetch: "1" })],
  unroutable: [set("exchange:orders", { "Alternate exchange": "unrouted" })],
  ttl: [setEdge(/timers.*short/, { To: "quick (queue)" })],
  "full-queues": [set("queue:inbox", { "When full": "reject-publish-dlx" })],
  "dead-letters": [set("queue:orders", { "Dead-letter key": "orders" })],
  retry: [set("queue:work", { "Delayed retry": "failed", "First delay": "10s", "Longest delay": "30s" })],
  restart: [tick("queue:orders", "Transient", false), tick("producer:shop", "Transient", false)],
  "temporary-queues": [tick("queue:session", "Auto-delete", true)],
  upgrading: [tick("queue:sessions", "Transient", false), set("consumer:worker", { "Shared prefetch": "", Prefetch: "2" })],
  policies: [setRule(/cap/, { Pattern: "^orders$" })],
  "choosing-a-prefetch": [set("consumer:worker", { Prefetch: "5" })],
  confirms: [set("producer:shop", { "Times to send again": "5" })],
  ordering: [tick("queue:events", "Single active consumer", true)],
  "request-reply": [set("producer:shop", { "Reply to": "amq.rabbitmq.reply-to" })],
  "work-queues": [set("consumer:fast", { Prefetch: "1" }), set("consumer:slow", { Prefetch: "1" })],
  routing: [bind("exchange:direct_logs", "queue:for-pager", "warning")],
  topics: [setEdge(/\*\.error/, { "Binding key": "#.error" })],
  tenants: [
    async (page) => {
      await field(page, "Add a source…").selectOption("events (exchange)");
      await fill(page, { "Binding key": "#.error" });
    },
  ],
};

const folder = new URL("../../lessons/", import.meta.url);
for (const file of readdirSync(folder)) {
  const steps = readFileSync(new URL(file, folder), "utf8").match(/^(step|predict|task)\b/gm);
  const name = file.match(/^\w+-\d+-(.*)\.warren$/)[1];
  if (!steps.includes("task")) continue;

  test(`${name} is solved through the forms`, async ({ page }) => {
    await open(page, name);
    for (const step of steps.slice(0, steps.indexOf("task"))) await button(page, step === "step" ? "Next" : "Skip").click();
    await expect(card(page).locator("[data-met=false]").first()).toBeVisible();
    await button(page, "Pause").click();
    for (const change of FIXES[name]) await change(page);
    await expect(result(page)).toContainText("Solved.");
  });
}
