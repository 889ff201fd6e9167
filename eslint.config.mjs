import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "pkg", "target", "test-results"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Playwright reads a fixture's needs from its first parameter, which may be `{}`.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
    },
  },
  // Declared in web/widget/build.d.ts.
  { files: ["web/widget/*"], languageOptions: { globals: { IS_BESIDE_APP: false, STYLES: false, WASM_FILE: false } } },
];
