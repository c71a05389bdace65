// Signs in as a guest and plays Flotylla against a bot, at random: npm start -- [SERVER]

import { randomInt, randomUUID } from "node:crypto";
import { concatMap, lastValueFrom } from "rxjs";

import { graphql } from "./generated/index.js";
import { connect, follow } from "./stolik.js";

const CREATE_GUEST = graphql(`
  mutation CreateGuest {
    createGuest { token error { message } }
  }
`);
const CREATE_MATCH = graphql(`
  mutation CreateMatch($input: MatchInput!, $key: String!) {
    createMatch(input: $input, key: $key) { match { id } error { message } }
  }
`);
const PLAY = graphql(`
  mutation Play($matchId: ID!, $notation: String!, $key: String!) {
    play(matchId: $matchId, move: { notation: $notation }, key: $key) { error { message } }
  }
`);

const server = process.argv[2] ?? "http://127.0.0.1:8000";

const guest = (await connect(server).mutate({ mutation: CREATE_GUEST })).data?.createGuest;
if (!guest?.token) throw new Error(guest?.error?.message);
const client = connect(server, guest.token);

const { data } = await client.mutate({
  mutation: CREATE_MATCH,
  variables: { input: { game: "FLOTYLLA", bots: ["MEDIUM"] }, key: randomUUID() },
});
const matchId = data?.createMatch.match?.id;
if (!matchId) throw new Error(data?.createMatch.error?.message);
console.log(`Watch at ${server}/matches/${matchId}/`);

// A turn can show in several updates, as when the bot places its fleet first. It is taken once.
let turnsSeen = 0;
let turnsTaken = 0;

const end = await lastValueFrom(
  follow(client, matchId).pipe(
    concatMap(async ({ match, moves }) => {
      for (const { number, seat, notation, shot } of moves) {
        console.log(`${number}. seat ${seat}: ${notation} ${shot?.result ?? ""}`);
        if (seat === match.mySeat) turnsSeen++;
      }
      if (match.legalMoves.length > 0 && turnsSeen === turnsTaken) {
        turnsTaken++;
        const notation = match.legalMoves[randomInt(match.legalMoves.length)];
        const variables = { matchId, notation, key: randomUUID() };
        const refusal = (await client.mutate({ mutation: PLAY, variables })).data?.play.error;
        if (refusal) throw new Error(refusal.message);
      }
      return match;
    }),
  ),
);
console.log(`${end.outcome?.reason}: seat ${end.outcome?.winner} wins.`);
