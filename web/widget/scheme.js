// Whether the page around a widget is light or dark. Sites switch in many ways, but each changes its colours.

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let pixel;

/**
 * A canvas reads every notation that CSS has.
 * @param {string} colour
 * @returns {boolean | undefined} nothing, if it is mostly transparent
 */
function isLight(colour) {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return undefined;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, opacity] = pixel.getImageData(0, 0, 1, 1).data;
  return opacity < 128 ? undefined : 0.3 * red + 0.59 * green + 0.11 * blue > 128;
}

/**
 * @param {Element} probe inherits the page's text colour, and has a background that follows its `color-scheme`
 * @returns {"light" | "dark"}
 */
export function pageScheme(probe) {
  const { color, backgroundColor } = getComputedStyle(probe);
  if (isLight(color)) return "dark";
  let around = /** @type {Element | null} */ (/** @type {ShadowRoot} */ (probe.parentNode).host);
  for (; around; around = around.parentElement) {
    const light = isLight(getComputedStyle(around).backgroundColor);
    if (light !== undefined) return light ? "light" : "dark";
  }
  return isLight(backgroundColor) === false ? "dark" : "light";
}
