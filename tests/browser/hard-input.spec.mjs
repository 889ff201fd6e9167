// Scenarios that would run away. Each stops with its reason, and leaves a page that still works.
import { button, editor, node, openBlank, showTab } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const FED = 'queue q\nproducer p -> "" key=q';

const RUNAWAYS = [
  ["a reject loop that takes no time", `${FED}\nconsumer c <- q fail=100% on-fail=requeue`, /no time passes/],
  [
    "dead letters that multiply",
    `${lines(14, (n) => `queue q${n} max-length=0 dlx=amq.fanout\nbind amq.fanout -> q${n}`)}\nproducer p -> amq.fanout`,
    /loop or multiply/,
  ],
  [
    "a backlog of large headers",
    `${FED} burst=50000 headers={pad=${"x".repeat(30_000)}}\nqueue r\nconsumer c <- q fail=100% retry="" retry-keys=r`,
    /MiB of headers/,
  ],
  ["a pattern that would backtrack", `policy p "((a?){999}){999}" ttl=1s\nqueue ${"a".repeat(250)}`, /too many steps/],
];

for (const [name, text, reason] of RUNAWAYS) {
  test(`the run stops at ${name}, and says why`, async ({ page }) => {
    await openBlank(page);
    await showTab(page, "Text");
    await editor(page).fill(text);
    await editor(page).blur();
    await expect(page.locator(".stage-notice")).toContainText(reason);
    await button(page, "New").click();
    await button(page, "Add queue").click();
    await expect(node(page, "queue:queue")).toBeVisible();
    await expect(page.locator(".stage-notice")).toBeEmpty();
  });
}
