// The entry of widget.js.
import { WarrenPlayground } from "./element.js";
import { convertFences } from "./fences.js";
import { followStepLinks } from "./links.js";

export { WarrenPlayground, convertFences };

if (!customElements.get("warren-playground")) {
  customElements.define("warren-playground", WarrenPlayground);
  followStepLinks();
}
if (new URL(import.meta.url).searchParams.has("fences")) convertFences();
