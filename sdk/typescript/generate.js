// Writes src/generated.ts from the server's schema and the operations in src/*.graphql.

import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { codegen } from "@graphql-codegen/core";
import * as operations from "@graphql-codegen/typescript-operations";
import { buildSchema, parse, print, separateOperations, stripIgnoredCharacters, validate } from "graphql";

rmSync("dist", { recursive: true, force: true });
copyFileSync("../../api/schema.graphql", "schema.graphql");

const read = (path) => readFileSync(path, "utf8");
const schema = buildSchema(read("schema.graphql"));
const files = readdirSync("src").filter((name) => name.endsWith(".graphql"));
const document = parse(files.map((name) => read(`src/${name}`)).join("\n"));

const errors = validate(schema, document);
if (errors.length > 0) throw new Error(`The operations do not fit the schema:\n${errors.join("\n")}`);

const types = await codegen({
  filename: "src/generated.ts",
  schema: parse(read("schema.graphql")),
  documents: [{ document }],
  plugins: [{ operations: {} }],
  pluginMap: { operations },
  config: { scalars: { DateTime: "string", JSON: "unknown", ID: "string" }, strictScalars: true },
});

const textOf = (definition) => JSON.stringify(stripIgnoredCharacters(print(definition)));
const isFragment = ({ kind }) => kind === "FragmentDefinition";

// Each fragment's text is kept once, and shared by the operations that use it.
const fragments = document.definitions.filter(isFragment).map((it) => `const ${it.name.value} = ${textOf(it)};`);
const documents = Object.entries(separateOperations(document)).map(([name, { definitions }]) => {
  const operation = definitions.find((it) => !isFragment(it));
  const type = name + operation.operation.replace(/^./, (letter) => letter.toUpperCase());
  const parts = [textOf(operation), ...definitions.filter(isFragment).map((it) => it.name.value)];
  return `export const ${name}: TypedDocument<${type}, ${type}Variables> = ${parts.join(" + ")};`;
});

const mutations = Object.values(schema.getMutationType().getFields());
const keyed = mutations.filter(({ args }) => args.some(({ name }) => name === "key"));
const quoted = (fields) => fields.map(({ name }) => JSON.stringify(name));

writeFileSync(
  "src/generated.ts",
  [
    "// Made by generate.js.",
    'import type { TypedDocument } from "./documents.js";',
    types,
    `export type ErrorCode = ${quoted(schema.getType("ErrorCode").getValues()).join(" | ")};`,
    `export type MutationName = ${quoted(mutations).join(" | ")};`,
    `export const KEYED_MUTATIONS: readonly string[] = [${quoted(keyed)}];`,
    ...fragments,
    ...documents,
  ].join("\n"),
);
