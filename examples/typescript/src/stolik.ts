// An Apollo Client for Stolik, and a way to follow a match that outlives a lost connection.

import { ApolloClient, ApolloLink, CombinedGraphQLErrors, HttpLink, InMemoryCache } from "@apollo/client";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { defer, map, retry, tap, throwError, timer } from "rxjs";
import WebSocket from "ws";

import { graphql } from "./generated/index.js";

Object.assign(globalThis, { WebSocket }); // Node 20 has none, and Apollo looks for it there

const MATCH_UPDATES = graphql(`
  subscription MatchUpdates($matchId: ID!, $afterMove: Int!) {
    matchUpdates(matchId: $matchId, afterMove: $afterMove) {
      match { id mySeat moveCount legalMoves outcome { reason winner } }
      moves { number seat notation shot { result } }
    }
  }
`);

export function connect(server: string, token?: string): ApolloClient {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  const socket = createClient({
    url: `${server.replace(/^http/, "ws")}/graphql`,
    connectionParams: headers,
    retryAttempts: 0, // it would subscribe again with the old `afterMove`, so `follow` retries
  });
  // Sending a mutation again is safe because it carries a `key`.
  const http = new RetryLink().concat(new HttpLink({ uri: `${server}/graphql`, headers }));
  return new ApolloClient({
    cache: new InMemoryCache(),
    link: ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      new GraphQLWsLink(socket),
      http,
    ),
  });
}

/** Every update of a match until it is over, with each move exactly once. */
export function follow(client: ApolloClient, matchId: string) {
  let afterMove = 0;
  return defer(() => client.subscribe({ query: MATCH_UPDATES, variables: { matchId, afterMove } })).pipe(
    map(({ data, error }) => {
      if (!data) throw error;
      return data.matchUpdates;
    }),
    tap(({ match }) => (afterMove = match.moveCount)),
    retry({
      count: 10,
      resetOnSuccess: true,
      delay: (error, attempt) => {
        if (CombinedGraphQLErrors.is(error)) return throwError(() => error); // a refusal stays one
        console.error(`The connection was lost. Resuming after move ${afterMove}.`);
        return timer(100 * 2 ** attempt);
      },
    }),
  );
}
