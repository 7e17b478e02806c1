import js from "@eslint/js";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { files: ["reports/**", "web/runtime/*_library.js"], languageOptions: { sourceType: "script" } },
  {
    rules: {
      // tsc knows which names each environment has.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 400],
      "max-lines-per-function": ["error", 50],
    },
  },
];
