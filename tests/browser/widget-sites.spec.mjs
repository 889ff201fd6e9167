// Fenced `warren` blocks in real documentation sites, built from the recipes in docs/embedding.md.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onPath } from "../../scripts/on-path.mjs";
import { button, node } from "./support/app.mjs";
import { LOGS, expect, published, test } from "./support/host.mjs";
import { POSTER, addStrictPolicy, examples } from "./support/recipes.mjs";

const DIST = process.env.WARREN_DIST ?? "dist";
const [LIGHT, DARK] = ["rgb(247, 244, 238)", "rgb(20, 23, 28)"];
const FENCE = "```";
const LOGS_PAGE = `# Logs

${FENCE}warren
// widget: id=logs height=420 knobs="pager.prefetch"
${LOGS}
queue "<b>&amp;"
lesson "Logs"
step "They arrive."
at 2s step queue errors "Errors wait here."
${FENCE}

See [the queue](#logs-step-2), or [another page](tasks.md).

${FENCE}sh
echo stays
${FENCE}
`;
const TASKS_PAGE = `# Tasks\n\n${examples("Fenced blocks")[1].replace("(tasks.svg)", "(./tasks.svg)")}`;

/** Writes the pages below `pages`, and the widget below `files`. */
function writeSite(host, pages, files) {
  host.write(`${pages}/part/logs.md`, LOGS_PAGE);
  host.write(`${pages}/part/tasks.md`, TASKS_PAGE);
  host.write(`${pages}/part/tasks.svg`, POSTER);
  for (const name of readdirSync(DIST).filter((name) => name.startsWith("widget"))) {
    cpSync(join(DIST, name), join(host.folder, files, "warren", name));
  }
}

function build(host, output, program, ...options) {
  execFileSync(program, ["build", ...options], { cwd: host.folder, stdio: "pipe", env: { ...process.env, NO_UPDATE_NOTIFIER: "1" } });
  addStrictPolicy(join(host.folder, output));
}

/** Gives the site the packages that `./dev` has installed for `program`. */
const linkPackages = (host, program) => symlinkSync(join(onPath(program), "../.."), join(host.folder, "node_modules"));

async function readSite(page, address, { switchToDark, isSinglePage }) {
  await page.goto(address);
  const element = page.locator("warren-playground");
  await expect.poll(() => published(element)).toBeGreaterThan(0);
  await expect(element).toHaveCSS("height", "420px");
  await expect(node(page, "queue:<b>&amp;")).toBeVisible();

  // mdBook turns the page at an arrow key.
  await page.getByLabel("pager prefetch").press("ArrowRight");
  await expect(page.getByLabel("pager prefetch")).toHaveValue("2");
  await page.getByRole("link", { name: "the queue" }).click();
  await expect(element.locator(".story")).toContainText("Errors wait here.");
  await button(element, "Back").press("ArrowLeft");
  await expect(element.locator(".story")).toContainText("They arrive.");

  await expect(page.locator(".stage")).toHaveCSS("background-color", LIGHT);
  await switchToDark();
  await expect(page.locator(".stage")).toHaveCSS("background-color", DARK);
  await expect(page.locator("pre:visible")).toHaveText(["echo stays"]);

  await page.evaluate(() => (window.isSamePage = true));
  await page.getByRole("link", { name: "another page" }).click();
  await expect(node(page, "queue:tasks")).toBeVisible();
  await expect(element).toHaveCount(1);
  await expect(page.locator(".stage")).toHaveCSS("background-color", DARK);
  await expect(page.getByRole("img", { name: "Tasks wait" })).toBeHidden();
  await expect(element.locator("img")).toHaveCount(1);
  expect(await page.evaluate(() => Boolean(window.isSamePage))).toBe(isSinglePage);
  await page.goBack();
  await expect(node(page, "queue:errors")).toBeVisible();
  await expect(element).toHaveCount(1);

  const unscripted = await page.context().browser().newPage({ javaScriptEnabled: false });
  await unscripted.goto(address.replace(/logs(?=[^/]*\/?$)/, "tasks"));
  await expect(unscripted.getByRole("img", { name: "Tasks wait" })).toBeVisible();
  await expect(unscripted.locator("pre")).toBeHidden();
  await unscripted.close();
}

test("mdBook", async ({ page, host }) => {
  writeSite(host, "src", "src");
  host.write("book.toml", '[book]\ntitle = "Guide"');
  host.write("src/SUMMARY.md", "- [Logs](part/logs.md)\n- [Tasks](part/tasks.md)");
  host.write("theme/head.hbs", examples("mdBook")[0]);
  build(host, "book", "mdbook");
  const switchToDark = async () => {
    await button(page, "Change theme").click();
    await page.getByRole("menuitem", { name: "Navy" }).click();
  };
  await readSite(page, `${host.url}book/part/logs.html`, { switchToDark, isSinglePage: false });
});

test("MkDocs", async ({ page, host }) => {
  writeSite(host, "docs", "docs");
  // The theme's highlighter would come from another host, and its dark switch needs that highlighter's two links.
  host.write("theme/main.html", '{% extends "base.html" %}{% block extrahead %}<link id="hljs-light"><link id="hljs-dark">{% endblock %}');
  const theme = "theme:\n  name: mkdocs\n  custom_dir: theme\n  highlightjs: false\n  user_color_mode_toggle: true";
  host.write("mkdocs.yml", `site_name: Guide\n${theme}\n${examples("MkDocs")[0]}`);
  build(host, "site", "mkdocs");
  const switchToDark = async () => {
    await page.locator("#theme-menu").click();
    await page.locator("[data-bs-theme-value=dark]").click();
  };
  await readSite(page, `${host.url}site/part/logs/`, { switchToDark, isSinglePage: false });
});

test("Docusaurus", async ({ page, host }) => {
  writeSite(host, "docs", "static");
  linkPackages(host, "docusaurus");
  const [module, setting] = examples("Docusaurus");
  const { origin, pathname } = new URL(`${host.url}build/`);
  const settings = {
    title: "Guide",
    url: origin,
    baseUrl: pathname,
    trailingSlash: true,
    onBrokenLinks: "ignore",
    // Rspack takes a fraction of the time that webpack does.
    future: { faster: { rspackBundler: true, swcJsLoader: true } },
    themes: ["classic"],
    plugins: [["content-docs", { sidebarPath: false }]],
  };
  host.write("package.json", '{"browserslist": ["last 1 chrome version"]}');
  host.write("src/warren.js", module);
  host.write("docusaurus.config.js", `export default { ...${JSON.stringify(settings)}, ${setting} };`);
  build(host, "build", "docusaurus", "--no-minify");
  const switchToDark = () => page.getByRole("button", { name: /dark and light/ }).click();
  await readSite(page, `${host.url}build/docs/part/logs/`, { switchToDark, isSinglePage: true });
});

test("VitePress", async ({ page, host }) => {
  writeSite(host, ".", "public");
  linkPackages(host, "vitepress");
  const settings = { base: new URL(`${host.url}site/`).pathname, outDir: "site", vite: { build: { minify: false } } };
  host.write(".vitepress/config.mjs", `export default ${JSON.stringify(settings)};`);
  host.write(".vitepress/theme/index.js", examples("VitePress")[0]);
  build(host, "site", "vitepress");
  const switchToDark = () => page.getByRole("switch").click();
  await readSite(page, `${host.url}site/part/logs.html`, { switchToDark, isSinglePage: true });
});
