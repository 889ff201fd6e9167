// The page for iframes: the query gives the widget's attributes, and the fragment its scenario.
const ATTRIBUTES = ["autoplay", "controls", "duration", "knobs", "lang", "loop", "speed", "step", "steps", "theme"];

const widget = document.createElement("warren-playground");
// Set here, since a strict Content Security Policy refuses a style element.
document.body.style.margin = "0";
widget.style.cssText = "margin: 0; --radius-of-frame: 0";
widget.setAttribute("height", "100dvh");
const query = new URLSearchParams(location.search);
for (const name of ATTRIBUTES.filter((name) => query.has(name))) widget.setAttribute(name, query.get(name) ?? "");

// Only this site's own files, such as its lessons: a link must not make the page call another host.
const src = new URL(query.get("src") ?? "", location.href);
if (query.has("src") && src.origin === location.origin) widget.setAttribute("src", src.href);

const follow = () => widget.setAttribute("link", location.hash);
addEventListener("hashchange", follow);
follow();
document.body.append(widget);
