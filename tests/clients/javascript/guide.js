// The settings in docs/graphql-clients.md, which the Python test has written to generated/guide.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { gql } from "@apollo/client";
import { buildSchema, isAbstractType } from "graphql";
import Relay from "relay-runtime";
import WebSocket from "ws";

import { createApollo } from "./generated/guide/apollo.js";
import { possibleTypes } from "./generated/guide/possible-types.js";
import { createRelay } from "./generated/guide/relay.js";
import { createSocket } from "./generated/guide/socket.js";
import { createUrql } from "./generated/guide/urql.js";
import { startProxy } from "./proxy.js";
import { eventually, post, server, startMatch } from "./stolik.js";

Object.assign(globalThis, { WebSocket });

// For Relay's compiler. Apollo and urql are given the texts that it makes of them.
() => [
  graphql`
    subscription guideFollowSubscription($id: ID!, $afterMove: Int) {
      matchUpdates(matchId: $id, afterMove: $afterMove) {
        match { id moveCount seats { out } view { ... on FlotyllaView { boards { placed } } } }
        moves { number }
      }
    }
  `,
  graphql`
    query guideMatchQuery($id: ID!) {
      match(id: $id) {
        id mySeat moveCount
        seats { player { id name } }
        rules { ... on AnyRules { values } }
        view { ... on FlotyllaView { boards { rows } } }
      }
    }
  `,
  graphql`
    query guidePageQuery($after: String, $game: Game) {
      myMatches(first: 2, after: $after, game: $game) @connection(key: "guide_myMatches") {
        edges { node { id } }
        pageInfo { hasNextPage endCursor }
      }
    }
  `,
  graphql`fragment guide_match on Match @refetchable(queryName: "guideMatchRefetch") { game }`,
  graphql`fragment guide_player on Player @refetchable(queryName: "guidePlayerRefetch") { name }`,
  graphql`fragment guide_tournament on Tournament @refetchable(queryName: "guideTournamentRefetch") { name }`,
  graphql`fragment guide_challenge on Challenge @refetchable(queryName: "guideChallengeRefetch") { status }`,
];
const compiled = async (name) => (await import(`./generated/relay/guide${name}.graphql.js`)).default;
const [FOLLOW, MATCH, PAGE] = await Promise.all(["FollowSubscription", "MatchQuery", "PageQuery"].map(compiled));

/** Each library's own way to fetch, to read its cache alone, to page and to subscribe. */
const LIBRARIES = {
  Apollo(url, token) {
    const client = createApollo(url, token);
    const options = ({ params }, variables) => ({ query: gql(params.text), variables });
    const fetch = async (...asked) => (await client.query(options(...asked))).data;
    return {
      fetch,
      cached: (...asked) => client.readQuery(options(...asked)),
      async more(query, variables) {
        await client.watchQuery(options(query, {})).fetchMore({ variables });
        return client.readQuery(options(query, {}));
      },
      subscribe: (query, variables, next) => client.subscribe(options(query, variables)).subscribe(({ data }) => next(data)),
    };
  },
  urql(url, token) {
    const client = createUrql(url, token);
    const fetch = async ({ params }, variables) => (await client.query(params.text, variables)).data;
    return {
      fetch,
      cached: ({ params }, variables) => client.readQuery(params.text, variables, { requestPolicy: "cache-only" })?.data,
      more: fetch,
      subscribe: ({ params }, variables, next) => client.subscription(params.text, variables).subscribe(({ data }) => next(data)),
    };
  },
  Relay(url, token) {
    const environment = createRelay(url, token);
    const fetch = (query, variables) => Relay.fetchQuery(environment, query, variables).toPromise();
    return {
      fetch,
      cached: (query, variables) => environment.lookup(Relay.createOperationDescriptor(query, variables).fragment).data,
      more: fetch,
      subscribe(subscription, variables, onNext) {
        return { unsubscribe: Relay.requestSubscription(environment, { subscription, variables, onNext }).dispose };
      },
    };
  },
};

function forbidWarnings(t) {
  const mocks = ["warn", "error"].map((level) => t.mock.method(console, level, () => {}).mock);
  t.after(() => assert.deepEqual(mocks.flatMap(({ calls }) => calls.map((call) => call.arguments)), []));
}

for (const [name, create] of Object.entries(LIBRARIES)) {
  test(`${name} resumes with no gap or repeat, and keeps a cached match whole and fresh`, async (t) => {
    const [{ id, host, guest, play }, proxy] = [await startMatch({ isPrivate: true }), await startProxy(t)];
    forbidWarnings(t);
    const client = create(proxy.url, host);
    assert.equal((await client.fetch(MATCH, { id })).match.mySeat, 0);
    const numbers = [];
    const note = ({ matchUpdates }) => numbers.push(...matchUpdates.moves.map(({ number }) => number));
    const subscription = client.subscribe(FOLLOW, { id, afterMove: 0 }, note);
    try {
      await eventually(() => numbers.length === 2);
      proxy.lose('"number":3');
      await play(host, "A1"), await play(guest, "A1");
      await eventually(() => numbers.includes(4));
    } finally {
      subscription.unsubscribe();
    }
    assert.deepEqual([numbers, proxy.unspent], [[1, 2, 3, 4], []]);
    const { moveCount, seats, rules, view } = client.cached(MATCH, { id }).match;
    assert.deepEqual([moveCount, rules.values.shipsMayTouch, view.boards[0].rows.length], [4, true, 10]);
    assert.ok(seats[1].player.name);
  });

  test(`${name} joins the pages of a list, and keeps a filtered list apart`, async (t) => {
    forbidWarnings(t);
    const [{ token }, ids] = [await post("/guests"), []];
    for (const game of ["KOD", "FLOTYLLA", "FLOTYLLA"]) ids.unshift((await post("/matches", token, { game })).id);
    const client = create(server, token);
    const idsIn = ({ myMatches }) => myMatches.edges.map(({ node }) => node.id);
    const { endCursor } = (await client.fetch(PAGE, {})).myMatches.pageInfo;
    assert.deepEqual(idsIn(await client.more(PAGE, { after: endCursor })), ids);
    assert.deepEqual(idsIn(await client.fetch(PAGE, { game: "KOD" })), ids.slice(2));
  });
}

test("the socket resumes a player's matches from the last `at`", async (t) => {
  const [{ id, host, resign }, proxy] = [await startMatch(), await startProxy(t)];
  const query = "subscription ($since: DateTime) { myMatchUpdates(since: $since) { at match { id status } } }";
  const seen = [];
  const next = ({ data }) => seen.push(data.myMatchUpdates.match);
  const stop = createSocket(proxy.url, host).subscribe({ query }, { next, error: assert.fail, complete() {} });
  await eventually(() => seen.includes(null));
  const endOutage = proxy.outage();
  await resign();
  endOutage();
  await eventually(() => seen.length === 4).finally(stop);
  assert.deepEqual(seen, [{ id, status: "ACTIVE" }, null, { id, status: "FINISHED" }, null]);
});

test("Relay refetches a match, a player, a tournament and a challenge", async (t) => {
  forbidWarnings(t);
  const [{ token, player }, other] = [await post("/guests", null, { name: "Ola" }), await post("/guests")];
  const nodes = {
    Match: [await post("/matches", token, { game: "KOD" }), { game: "KOD" }],
    Player: [player, { name: "Ola" }],
    Tournament: [await post("/tournaments", token, { game: "KOD", name: "Cup" }), { name: "Cup" }],
    Challenge: [await post("/challenges", token, { game: "KOD", opponentId: other.player.id }), { status: "PENDING" }],
  };
  const environment = createRelay(server, token);
  for (const [type, [{ id }, fields]] of Object.entries(nodes)) {
    await Relay.fetchQuery(environment, await compiled(`${type}Refetch`), { id }).toPromise();
    assert.deepEqual(environment.getStore().getSource().get(id), { __id: id, __typename: type, id, ...fields });
  }
});

test("the possible types are the schema's", () => {
  const schema = buildSchema(readFileSync("generated/schema.graphql", "utf8"));
  const members = (type) => [type.name, schema.getPossibleTypes(type).map(({ name }) => name).sort()];
  assert.deepEqual(possibleTypes, Object.fromEntries(Object.values(schema.getTypeMap()).filter(isAbstractType).map(members)));
});
