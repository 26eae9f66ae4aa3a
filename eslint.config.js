import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "**/bundle"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "max-lines": ["error", 400] },
  },
  { files: ["scripts/*", "tests/**"], languageOptions: { globals: globals.node } },
];
