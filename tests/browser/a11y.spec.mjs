// axe, on every view. Tabs and dialogs are found by looking, so a new one is covered as soon as it exists.
import AxeBuilder from "@axe-core/playwright";
import { button, drops, editor, more, node, openText, showTab } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { scrubTo } from "./support/time.mjs";

const SCENARIO = `// Some of everything
exchange orders topic
queue billing ttl=1s dlx="" dlx-key=dead
queue dead
policy cap ^dead max-length=20
bind orders -> billing order.paid
producer shop -> orders key=[order.paid, order.payed] rate=2/s
consumer biller <- billing prefetch=1 work=2s
queue broken ttl=soon`;

async function audit(page, view, within = "html") {
  const axe = new AxeBuilder({ page }).setLegacyMode().include(within).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]);
  const { violations } = await axe.analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  expect.soft(found, view).toEqual([]);
}

async function auditTabs(page, within) {
  for (const tab of await page.locator(within).getByRole("tab").all()) {
    await tab.click();
    await audit(page, `the ${await tab.textContent()} tab`, within);
  }
}

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, reducedMotion: "reduce" });

    test("the stage, the panel and the drawer meet WCAG 2.1 AA", async ({ page }) => {
      test.slow();
      await openText(page, SCENARIO);
      await scrubTo(page, 6);
      await button(page, "Table").click();
      await audit(page, "the page");
      await auditTabs(page, ".table-view");
      await button(page, "Table").click();
      await auditTabs(page, ".panel");
      await drops(page, "exchange:orders").click();
      await audit(page, "a journey", ".panel");

      for (const id of ["producer:shop", "exchange:orders", "queue:billing", "consumer:biller"]) {
        await node(page, id).press("Enter");
        await page.locator(".panel details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
        await audit(page, id, ".panel");
      }
      await showTab(page, "Text");
      await editor(page).press("ControlOrMeta+End");
      await page.keyboard.type(" m");
      await expect(page.getByRole("listbox")).toBeVisible();
      await audit(page, "suggestions", ".panel");

      await button(page, "Activity").click();
      await auditTabs(page, "[aria-label=Activity]");
      await more(page, "Present");
      await audit(page, "presenting");
      await page.keyboard.press("Escape");
      await button(page, "New").click();
      await audit(page, "an empty scenario");
      await button(page, "Learn").click();
      await page.getByRole("dialog").getByRole("link").first().click();
      await expect(page.locator(".lesson")).toBeVisible();
      await audit(page, "a lesson");
    });

    test("a lesson's card and the gallery meet WCAG 2.1 AA", async ({ page }) => {
      await page.goto("./#learn/headers");
      await button(page, "Next").click();
      await audit(page, "a prediction", ".lesson");
      for (const name of ["Skip", "Skip", "Show a hint", "Show a solution"]) await button(page, name).click();
      await audit(page, "a task", ".lesson");
      await button(page, "Apply it").click();
      await page.evaluate(() => localStorage.setItem("warren.learned", "first-message"));
      await button(page, "Learn").click();
      await expect(page.locator(".gallery .done")).toBeVisible();
      await audit(page, "the gallery", ".gallery section:first-child");
    });

    test("every dialog meets WCAG 2.1 AA", async ({ page }) => {
      test.slow();
      await openText(page, SCENARIO);
      await button(page, "More").click();
      await audit(page, "the menu", ".header");
      const lines = await page.locator(".menu button").allTextContents();
      await page.keyboard.press("Escape");
      const named = (name) => () => button(page, name).click();
      const openers = [...lines.filter((line) => line !== "Present").map((line) => () => more(page, line)), named("Find a node")];
      for (const opener of await page.locator(".header > button[aria-label]").all()) {
        if (!/^(New|Undo|Redo|More)$/.test(await opener.getAttribute("aria-label"))) openers.push(() => opener.click());
      }
      const seen = [];
      for (const open of openers) {
        await open();
        if (!(await page.getByRole("dialog").isVisible())) continue;
        seen.push(await page.getByRole("dialog").getAttribute("aria-label"));
        await audit(page, seen.at(-1), "dialog[open]");
        await auditTabs(page, "dialog[open]");
        await page.keyboard.press("Escape");
      }
      expect(seen).toEqual(expect.arrayContaining(["Open a scenario", "Keyboard shortcuts", "Topology as text", "Find a node"]));
    });
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, reducedMotion: "reduce" });

  test("a raised form and a tally from before an edit meet WCAG 2.1 AA", async ({ page }) => {
    await openText(page, SCENARIO);
    await scrubTo(page, 6);
    await node(page, "exchange:orders").press("n");
    await expect(drops(page, "exchange:orders")).toContainText("before the last edit");
    await button(page, "Select several").click();
    await audit(page, "a new queue");
  });
});
