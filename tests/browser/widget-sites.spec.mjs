// Fenced `warren` blocks in real documentation sites, set up as docs/embedding.md says.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { button, node } from "./support/app.mjs";
import { LOGS, expect, published, test } from "./support/host.mjs";

const DIST = process.env.WARREN_DIST ?? "dist";
const FENCE = "```";
const PAGE = `# Logs

${FENCE}warren
// widget: height=320 knobs="pager.prefetch"
${LOGS}
queue "<b>&amp;"
${FENCE}

${FENCE}sh
echo stays
${FENCE}
`;

function copyWidget(folder) {
  for (const name of readdirSync(DIST).filter((name) => name.startsWith("widget"))) cpSync(join(DIST, name), join(folder, name));
}

async function expectLiveFigure(page) {
  const element = page.locator("warren-playground");
  await expect.poll(() => published(element)).toBeGreaterThan(0);
  await expect(element).toHaveCSS("height", "320px");
  await expect(element.getByRole("slider")).toBeVisible();
  await expect(node(page, "queue:<b>&amp;")).toBeVisible();
  await expect(page.locator("pre")).toHaveText(["echo stays"]);
}

test("mdBook", async ({ page, host }) => {
  host.write("book.toml", '[book]\ntitle = "Guide"');
  host.write("src/SUMMARY.md", "- [Logs](part/logs.md)\n- [Next](next.md)");
  host.write("src/part/logs.md", PAGE);
  host.write("theme/head.hbs", '<script type="module" src="./{{ path_to_root }}warren/widget.js?fences"></script>');
  copyWidget(join(host.folder, "src/warren"));
  execFileSync("mdbook", ["build"], { cwd: host.folder, stdio: "pipe" });
  await page.goto(`${host.url}book/part/logs.html`);
  await expectLiveFigure(page);

  // mdBook turns the page at an arrow key.
  await page.getByRole("slider").press("ArrowRight");
  await expect(page.getByRole("slider")).toHaveValue("2");
  await button(page, "Change theme").click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await expect(page.locator(".stage")).toHaveCSS("background-color", "rgb(20, 23, 28)");
  await expect(page).toHaveURL(/logs\.html$/);
});

test("MkDocs", async ({ page, host }) => {
  // The theme's highlighter would come from another host.
  const theme = "theme:\n  name: mkdocs\n  highlightjs: false";
  host.write("mkdocs.yml", `site_name: Guide\n${theme}\nextra_javascript:\n  - path: warren/widget.js?fences\n    type: module\n`);
  host.write("docs/part/logs.md", PAGE);
  copyWidget(join(host.folder, "docs/warren"));
  execFileSync("mkdocs", ["build"], { cwd: host.folder, stdio: "pipe" });
  await page.goto(`${host.url}site/part/logs/`);
  await expectLiveFigure(page);
});
