/* global SwaggerUIBundle */

import { firstPuzzle } from "./first-puzzle.js";
import { fetchTheStart, responses } from "./responses.js";

// The player keeps its place in its address.
const from = new URL(document.referrer || location.href);
const back = document.querySelector("nav a");
if (from.origin + from.pathname === back.href) back.href = from.href;

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#reference",
  tryItOutEnabled: true,
  validatorUrl: null, // the default is an outside host
  syntaxHighlight: false, // colouring a page of 10,000 moves freezes the tab
  plugins: [responses, firstPuzzle],
  requestInterceptor: (request) => Object.assign(request, { userFetch: fetchTheStart }),
});
