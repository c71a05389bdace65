// Reads all that the lobby shows in one query.

import { me } from "../account/session.js";
import { query } from "../api/http.js";
import { allGames } from "../games/catalogue.js";
import { CHALLENGES } from "./challenges.js";
import { keepFresh } from "./freshness.js";
import { MATCH_LINE } from "./match-line.js";

/** The statuses of a tournament that is on, in the order in which the lobby lists them. */
export const ON = ["REGISTRATION", "RUNNING", "PLAYOFFS"];

/** Each status is asked for apart, so that those that are over never push the others out. */
const byStatus = (field) =>
  ON.map(
    (status) =>
      `${field}${status}: ${field}(status: ${status}, first: $tournaments) { ...tournaments }`,
  ).join(" ");

const LEADERS = {
  top: "leaderboard(game: $leadersOf, first: 10) { nodes { ...place } }",
  around: "leaderboardAroundMe(game: $leadersOf, span: 4) { ...place }",
  friends: "friendsLeaderboard(game: $leadersOf, first: 20) { nodes { ...place } }",
};

const overviewWith = (leaders) => `
  query ($isSignedIn: Boolean!, $historyAfter: String, $tournaments: Int!, $leadersOf: Game!) {
    lobby(first: 10) { ...matches }
    live: matches(status: ACTIVE, first: 5) { ...matches }
    ${byStatus("tournaments")}
    tournamentsFINISHED: tournaments(status: FINISHED, first: $tournaments) { ...tournaments }
    leaders: ${leaders}
    ... @include(if: $isSignedIn) {
      me { statistics { game rank rating isProvisional } }
      myTurnCount
      playing: myMatches(status: ACTIVE, byUrgency: true, first: 100) {
        ...matches
        nodes { lastMove { playedAt } }
      }
      unstarted: myMatches(status: OPEN) { ...matches }
      finished: myMatches(status: FINISHED, first: 5, after: $historyAfter) {
        ...matches
        pageInfo { hasNextPage endCursor }
      }
      ${byStatus("myTournaments")}
      myTournaments(first: $tournaments) { ...tournaments }
      ${CHALLENGES}
    }
  }
  fragment matches on MatchConnection { nodes { ${MATCH_LINE} } }
  fragment tournaments on TournamentConnection {
    nodes { id name game status entrantCount }
    pageInfo { hasNextPage }
  }
  fragment place on LeaderboardEntry { rank rating isProvisional player { id name } }`;

/** How far the viewer has gone into the long lists. `history` has a cursor for each page turned. */
let extent = { history: [], tournaments: 8, leadersOf: null, leaders: "top" };
let read;

/** Reads another part of the long lists, or another leaderboard. */
export function turnTo(changes) {
  extent = { ...extent, ...changes };
  return read();
}

async function ask() {
  const asked = extent;
  const overview = await query(overviewWith(LEADERS[asked.leaders]), {
    isSignedIn: me !== null,
    historyAfter: asked.history.at(-1),
    tournaments: asked.tournaments,
    leadersOf: asked.leadersOf,
  });
  return { ...overview, extent: asked };
}

export function followOverview(show) {
  extent.leadersOf = allGames().find((game) => !game.whyUnrated).id;
  read = keepFresh(ask, show);
  return read();
}
