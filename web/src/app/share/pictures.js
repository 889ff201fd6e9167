// What is in view on the stage, as a PNG or a video. A canvas takes the stage as an SVG that needs no style sheet.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 24;
const LEGEND_ROW = 26;
const SHARPNESS = 2;
const GEOMETRY = ["d", "x", "y", "dx", "dy", "cx", "cy", "r", "width", "height", "transform"];
const INHERITED = `color fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap stroke-linejoin paint-order
  font-family font-size font-weight text-anchor`.split(/\s+/);
/** What XML cannot hold, even escaped. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @param {string} selector */
const onStage = (selector) => /** @type {HTMLCanvasElement} */ (document.querySelector(`.stage-column .stage ${selector}`));

const paper = () => getComputedStyle(/** @type {Element} */ (onStage("svg").closest(".stage"))).backgroundColor;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.map((child) => (typeof child === "string" ? child.replace(NOT_XML, "\ufffd") : child)));
  return made;
}

/**
 * A copy with its look written into it, without what is hidden or only there to be clicked.
 * @param {Node} node
 * @param {CSSStyleDeclaration} [above]
 * @returns {(Node | string)[]}
 */
function frozen(node, above) {
  if (!(node instanceof Element)) return [node.textContent ?? ""];
  const style = getComputedStyle(node);
  if (style.display === "none" || node.matches("title, .handle, .side-handle, .flag, .reach")) return [];
  const geometry = GEOMETRY.filter((name) => node.hasAttribute(name)).map((name) => [name, node.getAttribute(name)]);
  const changed = INHERITED.filter((name) => style.getPropertyValue(name) !== above?.getPropertyValue(name));
  const look = changed.map((name) => [name, style.getPropertyValue(name)]);
  if (style.opacity !== "1") look.push(["opacity", style.opacity]);
  const children = [...node.childNodes].flatMap((child) => frozen(child, style));
  return [element(node.localName, Object.fromEntries([...geometry, ...look]), ...children)];
}

/** The part of the stage that the topology takes up, with the legend's entries laid out below it. */
function frame() {
  const [stage, world] = [onStage("svg"), onStage("svg > g")].map((part) => part.getBoundingClientRect());
  const [left, top] = [Math.max(world.left - MARGIN, stage.left), Math.max(world.top - 2 * MARGIN, stage.top)];
  const width = Math.max(Math.min(world.right + MARGIN, stage.right) - left, 320);
  const height = Math.max(Math.min(world.bottom + MARGIN, stage.bottom) - top, 60);
  const place = { x: MARGIN, y: height };
  const legend = [...onStage(".stage-legend").children].map((item) => {
    const room = item.getBoundingClientRect().width + 20;
    if (place.x > MARGIN && place.x + room > width) Object.assign(place, { x: MARGIN, y: place.y + LEGEND_ROW });
    return { item, x: (place.x += room) - room, y: place.y };
  });
  // Video encoders want even sizes.
  const even = (/** @type {number} */ length) => 2 * Math.ceil(length / 2);
  const dots = { x: stage.left - left, y: stage.top - top, width: stage.width, height: stage.height };
  return { width: even(width), height: even(place.y + (legend.length > 0 ? LEGEND_ROW : 0)), legend, dots };
}

/** @typedef {ReturnType<typeof frame>} Frame */

/** @param {Frame["legend"][number]} entry */
function legendEntry({ item, x, y }) {
  const { color, fontFamily, fontSize } = getComputedStyle(item);
  const mark = item.querySelector("i[class]");
  const fill = mark ? getComputedStyle(mark).color : "none";
  const shape = mark?.matches(".diamond") ? element("path", { d: "M0 0l6-6 6 6-6 6z", fill }) : element("circle", { cx: 6, r: 7.5, fill });
  const text = element("text", { x: 18, y: 5, fill: color, "font-family": fontFamily, "font-size": fontSize }, item.textContent ?? "");
  const look = { x: 6, y: 4, fill: paper(), "font-family": "monospace", "font-size": 11, "font-weight": 700, "text-anchor": "middle" };
  return element("g", { transform: `translate(${x} ${y})` }, shape, element("text", look, mark?.getAttribute("data-letter") ?? ""), text);
}

/** @param {Frame} frame */
function drawing({ width, height, legend, dots }) {
  const root = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    element("rect", { width, height, fill: paper() }),
    element("g", { transform: `translate(${dots.x} ${dots.y})` }, ...frozen(onStage("svg > g"))),
    ...legend.map(legendEntry),
  );
  return new XMLSerializer().serializeToString(root);
}

/** @param {string} markup */
async function decoded(markup) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  return image;
}

/** @param {Frame} frame @param {number} scale */
function easel({ width, height }, scale) {
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(scale, scale);
  return context;
}

/** @param {CanvasRenderingContext2D} context @param {CanvasImageSource} backdrop @param {Frame} frame */
function paint(context, backdrop, { dots }) {
  context.drawImage(backdrop, 0, 0);
  context.drawImage(onStage("canvas"), dots.x, dots.y, dots.width, dots.height);
}

export async function png() {
  const shown = frame();
  const context = easel(shown, SHARPNESS);
  paint(context, await decoded(drawing(shown)), shown);
  return new File([await new Promise((resolve, reject) => context.canvas.toBlob((made) => (made ? resolve(made) : reject())))], ".png");
}

/** @param {number} seconds */
export async function video(seconds) {
  const shown = frame();
  const context = easel(shown, 1);
  const still = async () => createImageBitmap(await decoded(drawing(shown)));
  let backdrop = await still();
  const mimeType = ["video/mp4;codecs=avc1", "video/webm"].find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(context.canvas.captureStream(), { mimeType, videoBitsPerSecond: 4e6 });
  /** @type {Promise<Blob>} */
  const recording = new Promise((resolve) => (recorder.ondataavailable = (event) => resolve(event.data)));
  const film = () => {
    paint(context, backdrop, shown);
    if (recorder.state === "recording") requestAnimationFrame(film);
  };
  recorder.start();
  setTimeout(() => recorder.stop(), seconds * 1000);
  film();
  // The dots move every frame. The numbers behind them are dearer to draw, and change less.
  while (recorder.state === "recording") {
    [backdrop] = await Promise.all([still(), new Promise((resolve) => setTimeout(resolve, 100))]);
  }
  return new File([await recording], mimeType?.includes("mp4") ? ".mp4" : ".webm");
}
