// Apollo Client, set up as its own guides do it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { SetContextLink } from "@apollo/client/link/context";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { WebSocketLink } from "@apollo/client/link/ws";
import { createClient } from "graphql-ws";
import { concatMap, firstValueFrom, lastValueFrom, toArray } from "rxjs";
import { SubscriptionClient } from "subscriptions-transport-ws";
import WebSocket from "ws";

import { server, startMatch } from "./stolik.js";

Object.assign(globalThis, { WebSocket }); // Node 20 has none

const [uri, url] = [`${server}/graphql`, `${server.replace("http", "ws")}/graphql`];
const clientOn = (link) => new ApolloClient({ link, cache: new InMemoryCache() });
const bearer = (token) => ({ authorization: token ? `Bearer ${token}` : "" });

test("the auth link works before there is a token", async () => {
  let token;
  const client = clientOn(new SetContextLink(() => ({ headers: bearer(token) })).concat(new HttpLink({ uri })));
  const { data } = await client.mutate({ mutation: gql`mutation { createGuest(name: "Ola") { token } }` });
  token = data.createGuest.token;
  assert.equal((await client.query({ query: gql`{ me { id name } }` })).data.me.name, "Ola");
});

for (const useGETForHashedQueries of [false, true]) {
  test(`a persisted query is sent once, and then only its hash (GET: ${useGETForHashedQueries})`, async () => {
    const hadText = [];
    const watching = (address, request) => {
      hadText.push(Boolean(request.body && JSON.parse(request.body).query));
      return fetch(address, request);
    };
    const sha256 = (text) => createHash("sha256").update(text).digest("hex");
    const hashing = new PersistedQueryLink({ sha256, useGETForHashedQueries });
    const client = clientOn(hashing.concat(new HttpLink({ uri, fetch: watching })));
    const query = gql(`query Games_${useGETForHashedQueries} { games { name } }`);
    for (const _time of [1, 2]) {
      assert.ok((await client.query({ query, fetchPolicy: "no-cache" })).data.games.length >= 2);
    }
    assert.deepEqual(hadText, [false, true, false]);
  });
}

const SOCKETS = {
  "graphql-transport-ws"(connectionParams) {
    const socket = createClient({ url, connectionParams });
    return [new GraphQLWsLink(socket), () => socket.dispose()];
  },
  "graphql-ws"(connectionParams) {
    const socket = new SubscriptionClient(url, { connectionParams }, WebSocket);
    return [new WebSocketLink(socket), () => socket.close()];
  },
};
const FOLLOW = gql`
  subscription ($id: ID!) {
    matchUpdates(matchId: $id, afterMove: 0) { match { mySeat status } moves { number } }
  }
`;

for (const [subprotocol, open] of Object.entries(SOCKETS)) {
  test(`a match is followed to its end over ${subprotocol}, with a token and with a blank`, async (t) => {
    const { id, host, guest, play, resign } = await startMatch();
    const follow = (token, id) => {
      const [link, close] = open(bearer(token));
      t.after(close);
      return clientOn(link).subscribe({ query: FOLLOW, variables: { id }, fetchPolicy: "no-cache" });
    };
    assert.equal((await firstValueFrom(follow(null, id))).data.matchUpdates.match.mySeat, null);
    const { error } = await firstValueFrom(follow(host, "none"));
    assert.equal((error.errors?.[0] ?? error.cause).extensions.code, "NOT_FOUND");

    const steps = [() => play(host, "A1"), () => play(guest, "A1"), resign];
    const act = async ({ data }) => (await steps.shift()?.(), data.matchUpdates);
    const updates = await lastValueFrom(follow(guest, id).pipe(concatMap(act), toArray()));
    assert.deepEqual(updates.flatMap(({ moves }) => moves.map(({ number }) => number)), [1, 2, 3, 4]);
    assert.deepEqual(updates.at(-1).match, { __typename: "Match", mySeat: 1, status: "FINISHED" });
  });
}
