// A browser opens a font when it first measures text in it, which would otherwise delay the first picture.

const FAMILIES = ["--font", "--font-mono"];
const WEIGHTS = [400, 600, 650, 700];

let areOpen = false;

/**
 * Opens the picture's fonts. It is called while the WebAssembly downloads.
 * @param {Element} frame
 */
export function openFonts(frame) {
  if (areOpen || !frame.isConnected) return;
  const [style, context] = [getComputedStyle(frame), document.createElement("canvas").getContext("2d")];
  if (!context) return;
  areOpen = true;
  context.textRendering = "geometricPrecision";
  for (const family of FAMILIES) {
    for (const weight of WEIGHTS) {
      context.font = `${weight} 12px ${style.getPropertyValue(family)}`;
      context.measureText("queue 0");
    }
  }
}
