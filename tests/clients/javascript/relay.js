// Relay, which keeps one record for each id, whatever its type.

import assert from "node:assert/strict";
import { test } from "node:test";

import relay from "relay-runtime";

import Deprecated from "./generated/relay/relayDeprecatedQuery.graphql.js";
import Found from "./generated/relay/relayFoundQuery.graphql.js";
import { post, server } from "./stolik.js";

// For Relay's compiler, which makes the two modules above of them.
() => [
  graphql`
    query relayFoundQuery($id: ID) {
      me { __typename name createdAt }
      findPlayer(id: $id) { __typename name statistics { played } matches { nodes { id } } }
    }
  `,
  graphql`
    query relayDeprecatedQuery($id: ID) {
      me { __typename name }
      player(id: $id) { __typename name }
    }
  `,
];

/** What the store holds after a new guest has read themselves twice, and what Relay warned of. */
async function read(t, query, options) {
  const { token, player } = await post("/guests");
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const network = relay.Network.create(async ({ text, name }, variables) => {
    const body = JSON.stringify({ query: text, operationName: name, variables });
    return (await fetch(`${server}/graphql`, { method: "POST", headers, body })).json();
  });
  const store = new relay.Store(new relay.RecordSource(), options);
  const environment = new relay.Environment({ network, store, ...options });
  const warnings = t.mock.method(console, "error", () => {}).mock;
  const data = await relay.fetchQuery(environment, query, { id: player.id }).toPromise();
  warnings.restore();
  return { data, warned: warnings.callCount() > 0 };
}

test("`me` and `findPlayer` are one record", async (t) => {
  const { data, warned } = await read(t, Found);
  assert.deepEqual([data.me.__typename, data.findPlayer.__typename, warned], ["Player", "Player", false]);
  assert.deepEqual([data.findPlayer.statistics[0].played, data.findPlayer.matches.nodes], [0, []]);
});

test("the deprecated `player` clashes with `me`, unless records are keyed by type too", async (t) => {
  assert.ok((await read(t, Deprecated)).warned);
  const { data, warned } = await read(t, Deprecated, { getDataID: ({ id }, type) => id && type + id });
  assert.deepEqual([data.me.__typename, data.player.__typename, warned], ["Player", "Profile", false]);
});
