import js from "@eslint/js";
import globals from "globals";

/** Imports go one way: main.js, views, widgets, core. */
function layer(name, ...above) {
  const patterns = [{ group: above.map((upper) => `**/${upper}`), message: "Imports go down." }];
  return {
    files: [`service/hanoi_service/player/${name}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text must stay text: use html() or say().",
        })),
      ],
    },
  },
  layer("views", "main.js"),
  layer("widgets", "main.js", "views/**"),
  layer("core", "main.js", "views/**", "widgets/**"),
];
