// Reads all that the lobby shows in one query: at once on the viewer's own changes, else now and then.

import { me } from "../account/session.js";
import { isOnline } from "../api/connection.js";
import { query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { allGames, RULES } from "../games/catalogue.js";
import { onMyMatchChange } from "../summons/my-matches.js";
import { attempt, warn } from "../ui/notices.js";
import { nameInLine } from "../ui/players.js";
import { _ } from "../ui/text.js";

const READ_EVERY = 10_000;
const GATHER_CHANGES_FOR = 200;

/** The statuses of a tournament that is on, in the order in which the lobby lists them. */
export const ON = ["REGISTRATION", "RUNNING", "PLAYOFFS"];

/** Each status is asked for apart, so that those that are over never push the others out. */
const byStatus = (field) =>
  ON.map(
    (status) =>
      `${field}${status}: ${field}(status: ${status}, first: $tournaments) { ...tournaments }`,
  ).join(" ");

const OVERVIEW = `
  query ($isSignedIn: Boolean!, $historyAfter: String, $tournaments: Int!, $leadersOf: Game!) {
    lobby(first: 10) { ...matches }
    live: matches(status: ACTIVE, first: 5) { ...matches }
    ${byStatus("tournaments")}
    tournamentsFINISHED: tournaments(status: FINISHED, first: $tournaments) { ...tournaments }
    leaderboard(game: $leadersOf, first: 10) {
      nodes { rank rating isProvisional player { id name } }
    }
    ... @include(if: $isSignedIn) {
      me { statistics { game rank rating isProvisional } }
      myTurn: myMatches(myTurn: true, first: 50) { ...matches }
      theirTurn: myMatches(myTurn: false, status: ACTIVE, first: 50) { ...matches }
      unstarted: myMatches(status: OPEN) { ...matches }
      finished: myMatches(status: FINISHED, first: 5, after: $historyAfter) {
        ...matches
        pageInfo { hasNextPage endCursor }
      }
      ${byStatus("myTournaments")}
      myTournaments(first: $tournaments) { ...tournaments }
      myChallenges {
        nodes {
          id game isPrivate isRated clock { ...clock }
          ${RULES}
          challenger { id name isGuest } opponent { name isGuest }
        }
      }
    }
  }
  fragment matches on MatchConnection {
    nodes {
      id game status mySeat toMove endedAt clock { ...clock }
      seats { index out result player { name isGuest } }
    }
  }
  fragment tournaments on TournamentConnection {
    nodes { id name game status entrantCount }
    pageInfo { hasNextPage }
  }
  fragment clock on Clock { perMoveSeconds initialSeconds incrementSeconds }`;

/** How far the viewer has gone into the long lists. `history` has a cursor for each page turned. */
let extent = { history: [], tournaments: 8, leadersOf: null };
let show;

/** Reads another part of the long lists, or another game's leaderboard. */
export function turnTo(changes) {
  extent = { ...extent, ...changes };
  return read();
}

async function read() {
  const asked = extent;
  const overview = await query(OVERVIEW, {
    isSignedIn: me !== null,
    historyAfter: asked.history.at(-1),
    tournaments: asked.tournaments,
    leadersOf: asked.leadersOf,
  });
  if (asked === extent) show({ ...overview, extent });
}

export async function followOverview(changed) {
  show = changed;
  extent.leadersOf = allGames().find((game) => !game.whyUnrated).id;
  let timer;

  function readSoon() {
    clearTimeout(timer);
    if (!document.hidden && isOnline()) timer = setTimeout(() => attempt(read), GATHER_CHANGES_FOR);
  }

  function followChallenges() {
    subscribe({
      query: "subscription { myLobbyUpdates { challenge { status opponent { id name } } } }",
      next({ challenge }) {
        if (challenge?.status === "DECLINED" && challenge.opponent.id !== me.id) {
          warn(_("Challenge declined by {name}.", { name: nameInLine(challenge.opponent) }));
        }
        readSoon();
      },
    });
  }

  onMyMatchChange(readSoon);
  if (me) followChallenges();
  else addEventListener("signedin", followChallenges, { once: true });
  document.addEventListener("visibilitychange", readSoon);
  setInterval(readSoon, READ_EVERY);
  await read();
}
