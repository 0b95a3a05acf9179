import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["**/assets/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.js", "**/*.mjs"], ignores: ["**/assets/*.js"], languageOptions: { globals: globals.node } },
  // A test hands functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: globals.browser } },
];
