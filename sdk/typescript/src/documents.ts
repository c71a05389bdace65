// Readies a GraphQL document for sending: a mutation gains its key, and the selection of its refusal.

import { Kind, parse, print } from "@0no-co/graphql.web";
import type { DocumentNode, FieldNode, OperationDefinitionNode } from "@0no-co/graphql.web";

import { KEYED_MUTATIONS, type MutationName } from "./generated.js";

/** Text, a `TypedDocumentNode` or a `TypedDocumentString`. The last two bring their types along. */
export type TypedDocument<Data = unknown, Variables = Record<string, unknown>> = (
  | String
  | { readonly definitions: readonly unknown[] }
) & { __apiType?: (variables: Variables) => Data };

export interface Prepared {
  kind: string;
  query: string;
  /** Its top-level fields, other than `__typename`. A fragment there has an empty name. */
  fields: Field[];
}

interface Field {
  name: string;
  /** The variable that its `key` is read from. */
  keyVariable?: string;
}

/** They take no key, but asking again does nothing that the first request did not. */
const HARMLESS_TWICE: readonly string[] = [
  "abortMatch",
  "acceptChallenge",
  "acceptDraw",
  "acceptFriendship",
  "askForHint",
  "blockPlayer",
  "cancelChallenge",
  "cancelSeek",
  "changeNotificationSetting",
  "changePresenceSettings",
  "declineChallenge",
  "endFriendship",
  "joinMatch",
  "logIn",
  "logOut",
  "markNotificationsRead",
  "mergeGuest",
  "muteMatch",
  "registerFcmDevice",
  "registerWebPushDevice",
  "reportPlayer",
  "reportResult",
  "requestFriendship",
  "resign",
  "signInWithDevice",
  "signInWithIdToken",
  "unblockPlayer",
  "unmuteMatch",
] satisfies MutationName[];

export function prepare(document: TypedDocument<unknown, never>): Prepared {
  const isParsed = typeof document === "object" && "definitions" in document;
  const parsed = isParsed ? (document as DocumentNode) : parse(String(document));
  const operations = parsed.definitions.filter((it) => it.kind === Kind.OPERATION_DEFINITION);
  const [operation] = operations;
  if (!operation || operations.length > 1) {
    throw new TypeError(`A document must have one operation, and this has ${operations.length}.`);
  }
  const sent = operation.operation === "mutation" ? completed(operation) : operation;
  return {
    kind: operation.operation,
    query: print({ ...parsed, definitions: parsed.definitions.map((it) => (it === operation ? sent : it)) }),
    fields: sent.selectionSet.selections
      .map((it) => (it.kind === Kind.FIELD ? { name: it.name.value, keyVariable: keyVariable(it) } : { name: "" }))
      .filter(({ name }) => name !== "__typename"),
  };
}

/** Whether it may be sent again when nobody knows if it was carried out. */
export function isRepeatable({ kind, fields }: Prepared): boolean {
  return kind === "query" || fields.every(({ name, keyVariable }) => keyVariable || HARMLESS_TWICE.includes(name));
}

function completed(mutation: OperationDefinitionNode): OperationDefinitionNode {
  const variableDefinitions = [...(mutation.variableDefinitions ?? [])];
  const selections = mutation.selectionSet.selections.map((field, index) => {
    if (field.kind !== Kind.FIELD || !field.selectionSet) return field;
    const extra = additions(`stolikKey${index}`);
    const lacksKey = KEYED_MUTATIONS.includes(field.name.value) && !keyArgument(field);
    if (lacksKey) variableDefinitions.push(...extra.variables);
    return {
      ...field,
      arguments: [...(field.arguments ?? []), ...(lacksKey ? extra.arguments : [])],
      selectionSet: { ...field.selectionSet, selections: [...field.selectionSet.selections, ...extra.selections] },
    };
  });
  return { ...mutation, variableDefinitions, selectionSet: { ...mutation.selectionSet, selections } };
}

function additions(variable: string) {
  const refusal = "error { code message rule field retryAfterSeconds }";
  const text = `mutation ($${variable}: String) { any(key: $${variable}) { ${refusal} } }`;
  const model = parse(text).definitions[0] as OperationDefinitionNode;
  const field = model.selectionSet.selections[0] as FieldNode;
  return { variables: model.variableDefinitions!, arguments: field.arguments!, selections: field.selectionSet!.selections };
}

function keyArgument(field: FieldNode) {
  return field.arguments?.find(({ name }) => name.value === "key");
}

function keyVariable(field: FieldNode): string | undefined {
  const value = keyArgument(field)?.value;
  return value?.kind === Kind.VARIABLE ? value.name.value : undefined;
}
