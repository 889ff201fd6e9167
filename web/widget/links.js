// Plain links to a step: `#ID-step-2` goes to step 2 of the widget with that id.

/** @typedef {HTMLElement & {goTo(step: number): void}} Widget */

/**
 * @param {string} hash
 * @returns {{widget: Widget, step: number} | undefined}
 */
export function linkedStep(hash) {
  const [, id, step] = /^#(.+)-step-([1-9]\d{0,8})$/.exec(hash) ?? [];
  const widgets = /** @type {NodeListOf<Widget>} */ (document.querySelectorAll("warren-playground[id]"));
  const widget = id && [...widgets].find((widget) => widget.id === id || encodeURI(widget.id) === id);
  return widget ? { widget, step: Number(step) } : undefined;
}

/**
 * @param {string} hash
 * @returns {boolean} whether it names a step
 */
export function follow(hash) {
  const linked = linkedStep(hash);
  if (!linked) return false;
  linked.widget.goTo(linked.step);
  // The caption is at the top, and matters most.
  linked.widget.scrollIntoView({ block: linked.widget.offsetHeight > 0.8 * innerHeight ? "start" : "nearest" });
  return true;
}

export function followStepLinks() {
  addEventListener("hashchange", () => follow(location.hash));
  // A second click on one link changes no hash, and a site's router may swallow the first.
  addEventListener(
    "click",
    (event) => {
      const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
      const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
      const isOnThisPage = link?.href.split("#")[0] === location.href.split("#")[0];
      if (link && isPlain && isOnThisPage && follow(link.hash)) event.preventDefault();
    },
    { capture: true },
  );
}
