/* global SwaggerUIBundle */
SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#reference",
  tryItOutEnabled: true,
  validatorUrl: null, // the default is an outside host
});
