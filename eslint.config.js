import css from "@eslint/css";
import js from "@eslint/js";
import baseline from "eslint-plugin-baseline-js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// The site may use what every major browser had by the end of this year. docs/offline.md lists those browsers.
const baselineYear = 2023;

export default defineConfig(
  { ignores: ["public", "build", "dist", "**/testdata/**"] },
  { files: ["**/*.{js,ts}"], extends: [js.configs.recommended] },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, relnotes: "readonly" } } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
  {
    files: ["internal/site/frontend/src/**/*.ts"],
    plugins: { "baseline-js": baseline },
    rules: {
      "baseline-js/use-baseline": [
        "error",
        {
          available: baselineYear,
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
          // Every supported browser has KeyboardEvent.isComposing; they differ only in when composition ends.
          ignoreFeatures: ["keyboard-events"],
        },
      ],
    },
  },
  {
    files: ["static/css/*.css", "internal/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: baselineYear,
          // The build rewrites this one into variables.
          allowFunctions: ["light-dark"],
          // A browser without these shows the same page, only plainer or more slowly.
          allowProperties: [
            "accent-color",
            "content-visibility",
            "overscroll-behavior",
            "resize",
            "text-size-adjust",
            "text-wrap",
          ],
          allowPropertyValues: { "break-after": ["avoid"] },
        },
      ],
    },
  },
);
