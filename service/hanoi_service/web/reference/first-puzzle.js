// Makes a first try work. It goes to the service that served this page, with `disks` filled in, in
// one place only. That is emptied again once a position or a body says how many there are.

const FIRST_DISKS = "3";
const SIZED_BODY = /"(disks|pos|goal|puzzle)"\s*:/;

export function firstPuzzle({ getSystem }) {
  function giveWay(operation) {
    const { specSelectors, specActions } = getSystem();
    const parameters = specSelectors.specResolvedSubtree(["paths", ...operation, "parameters"]);
    const disks = parameters?.find((each) => each.get("name") === "disks");
    const given = disks && specSelectors.parameterWithMetaByIdentity(operation, disks).get("value");
    if (given === FIRST_DISKS) specActions.changeParamByIdentity(operation, disks, null);
  }

  const changeParamByIdentity =
    (change) =>
    (operation, parameter, value, ...rest) => {
      change(operation, parameter, value, ...rest);
      if (value && ["pos", "goal"].includes(parameter.get("name"))) giveWay(operation);
    };
  const setRequestBodyValue = (change) => (body) => {
    change(body);
    if (typeof body.value === "string" && SIZED_BODY.test(body.value)) giveWay(body.pathMethod);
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
    // Beside the document, and so behind its path prefix. The default is the root of the host.
    return update({ ...api, servers: [{ url: "." }] });
  };
  return {
    statePlugins: {
      spec: { wrapActions: { updateJsonSpec, changeParamByIdentity } },
      oas3: { wrapActions: { setRequestBodyValue } },
    },
  };
}
