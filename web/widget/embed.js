// The page for iframes: the query gives the widget's attributes, and the fragment its scenario.
const ATTRIBUTES = ["autoplay", "controls", "knobs", "lang", "speed", "theme"];

const widget = document.createElement("warren-playground");
const query = new URLSearchParams(location.search);
for (const name of ATTRIBUTES.filter((name) => query.has(name))) widget.setAttribute(name, query.get(name) ?? "");

// Only this site's own files, such as its lessons: a link must not make the page call another host.
const src = new URL(query.get("src") ?? "", location.href);
if (query.has("src") && src.origin === location.origin) widget.setAttribute("src", src.href);

const follow = () => widget.setAttribute("link", location.hash);
addEventListener("hashchange", follow);
follow();
document.body.append(widget);
