// Trunk's last step: shrinks a release build of the app, and adds the widget.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildWidget } from "./build-widget.mjs";
import { shrink } from "./shrink/index.mjs";
import { WASM, inTarget } from "./target.mjs";

const { TRUNK_STAGING_DIR: site = "dist", TRUNK_PROFILE, TRUNK_BUILD_CARGO_PROFILE: profile } = process.env;
const isRelease = TRUNK_PROFILE === "release";

if (isRelease) {
  const [module, glue] = [/^app-.*_bg\.wasm$/, /^app-.*\.js$/].map((form) => readdirSync(site).find((name) => form.test(name)));
  shrink(inTarget(WASM, "site/app.wasm"), join(site, `${module}`), join(site, `${glue}`), { quietPanics: false });
}
// A plain `trunk build` is for work on the app, and need not wait for the widget.
if (isRelease || profile) buildWidget(site, profile ?? "site", isRelease);
