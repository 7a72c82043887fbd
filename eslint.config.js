import js from "@eslint/js";

const PARSES_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "createContextualFragment", "write"];
// Browsers give these to 127.0.0.1, where the tests run, but not to a phone on plain HTTP.
const NEEDS_HTTPS = ["randomUUID", "subtle", "wakeLock", "serviceWorker", "clipboard"];

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc checks names, and knows the browser's.
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...PARSES_MARKUP.map((property) => ({ property, message: "A player's text must stay text." })),
        ...NEEDS_HTTPS.map((property) => ({ property, message: "A page on plain HTTP has none." })),
      ],
    },
  },
];
