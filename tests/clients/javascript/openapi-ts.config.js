export default {
  input: "../../../api/rest/openapi.json",
  output: { path: "generated/hey-api", module: { extension: ".js" } },
};
