// Pages of widgets, for the benchmarks.

/** Shows `body` on a page of the site that has loaded the widget's script. */
export async function host(page, site, body) {
  const html = `<!doctype html><script type="module" src="widget.js"></script>${body}`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto(`${site.url}host.html`);
}

/** Milliseconds from giving `text` to a new widget to the end of the frame that shows it. */
export function timeToShow(page, text) {
  return page.evaluate(async (text) => {
    const widget = document.createElement("warren-playground");
    widget.setAttribute("loading", "eager");
    widget.textContent = text;
    const start = performance.now();
    document.body.replaceChildren(widget);
    await widget.ready;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    if (!widget.shadowRoot.querySelector("[data-node]")) throw new Error("Nothing was drawn");
    return performance.now() - start;
  }, text);
}
