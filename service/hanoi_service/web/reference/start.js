/* global SwaggerUIBundle */

const MOST_ROWS = 100;
const STREAM = /ndjson|^text\/(csv|plain)/;
const FIRST_DISKS = "3";

/** Swagger UI waits for a whole answer, and a stream may have no end, so only its start is read. */
async function fetchTheStart(url, request) {
  const response = await fetch(url, request);
  const isStream = STREAM.test(response.headers.get("Content-Type"));
  if (!isStream || !response.body || new URL(url).pathname.endsWith("/metrics")) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += chunk.value;
    const lines = text.split("\n", MOST_ROWS + 1);
    if (!lines[MOST_ROWS]) continue;
    await reader.cancel();
    lines[MOST_ROWS] = `… This page shows ${MOST_ROWS} lines. The command above gets them all.`;
    text = lines.join("\n");
    break;
  }
  return new Response(text, response);
}

/** Shows a stream as the text that it is, rather than as broken JSON or a link to a download. */
function streamsAsText() {
  const responseBody =
    (Original, { React }) =>
    (props) => {
      const asText = STREAM.test(props.contentType) && { contentType: "text/plain", headers: {} };
      return React.createElement(Original, { ...props, ...asText });
    };
  return { wrapComponents: { responseBody } };
}

/**
 * Fills in `disks`, in one place only, so that a first try works. Empties it again once a position
 * says how many there are.
 */
function firstPuzzle() {
  const isNamed = (parameter, ...names) => names.includes(parameter.get("name"));
  const changeParamByIdentity =
    (change, { specSelectors }) =>
    (operation, parameter, value, ...rest) => {
      change(operation, parameter, value, ...rest);
      if (!value || !isNamed(parameter, "pos", "goal")) return;
      const parameters = specSelectors.specResolvedSubtree(["paths", ...operation, "parameters"]);
      const disks = parameters.find((each) => isNamed(each, "disks"));
      const given =
        disks && specSelectors.parameterWithMetaByIdentity(operation, disks).get("value");
      if (given === FIRST_DISKS) change(operation, disks, null);
    };
  const updateJsonSpec = (update) => (api) => {
    for (const { parameters, requestBody } of Object.values(api.paths).flatMap(Object.values)) {
      const disks = parameters?.find(({ name }) => name === "disks");
      const body = requestBody?.content["application/json"]?.example;
      // Rows name their own puzzles.
      if (!disks || Array.isArray(body)) continue;
      disks.example ??= FIRST_DISKS;
      delete body?.disks;
    }
    return update(api);
  };
  return { statePlugins: { spec: { wrapActions: { updateJsonSpec, changeParamByIdentity } } } };
}

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#reference",
  tryItOutEnabled: true,
  validatorUrl: null, // the default is an outside host
  syntaxHighlight: false, // colouring a page of 10,000 moves freezes the tab
  plugins: [streamsAsText, firstPuzzle],
  requestInterceptor: (request) => Object.assign(request, { userFetch: fetchTheStart }),
});
