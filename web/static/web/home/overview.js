// Reads all that the lobby shows in one query: at once on the viewer's own news, else now and then.

import { me } from "../account/session.js";
import { isOnline } from "../api/connection.js";
import { query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { GAMES, ofEachGame } from "../games.js";
import { matchPath } from "../ui/links.js";
import { attempt, warn } from "../ui/notices.js";
import { _ } from "../ui/text.js";

const READ_EVERY = 10_000;
const GATHER_NEWS_FOR = 200;

const leaders = (game) =>
  `${game}: leaderboard(game: ${game}, first: 10) {
    nodes { rank rating isProvisional player { id name } }
  }`;

const OVERVIEW = `
  query ($isSignedIn: Boolean!) {
    lobby(first: 10) { ...matches }
    live: matches(status: ACTIVE, first: 5) { ...matches }
    tournaments(first: 8) { ...tournaments }
    ${Object.keys(GAMES).map(leaders).join(" ")}
    ... @include(if: $isSignedIn) {
      myTurn: myMatches(myTurn: true, first: 50) { ...matches }
      theirTurn: myMatches(myTurn: false, status: ACTIVE, first: 50) { ...matches }
      unstarted: myMatches(status: OPEN) { ...matches }
      finished: myMatches(status: FINISHED, first: 3) { ...matches }
      myTournaments(first: 8) { ...tournaments }
      myChallenges {
        nodes {
          id game clock { ...clock } rules { ${ofEachGame("rules")} }
          challenger { id name } opponent { name }
        }
      }
    }
  }
  fragment matches on MatchConnection {
    nodes {
      id game status mySeat toMove clock { ...clock } outcome { reason winner }
      seats { index player { name } }
    }
  }
  fragment tournaments on TournamentConnection { nodes { id name game status entrantCount } }
  fragment clock on Clock { perMoveSeconds initialSeconds incrementSeconds }`;

export async function followOverview(show) {
  let timer;
  const read = async () => show(await query(OVERVIEW, { isSignedIn: me !== null }));

  function readSoon() {
    clearTimeout(timer);
    if (!document.hidden && isOnline()) timer = setTimeout(() => attempt(read), GATHER_NEWS_FOR);
  }

  function followMyNews() {
    subscribe({ query: "subscription { myMatchUpdates { caughtUp } }", next: readSoon });
    subscribe({
      query:
        "subscription { myLobbyUpdates { challenge { matchId status opponent { id name } } } }",
      next: ({ challenge }) => (challenge ? hearOf(challenge) : readSoon()),
    });
  }

  function hearOf({ matchId, status, opponent }) {
    if (matchId) return location.assign(matchPath(matchId));
    if (status === "DECLINED" && opponent.id !== me.id) {
      warn(_("Challenge declined by {name}.", opponent));
    }
    readSoon();
  }

  if (me) followMyNews();
  else addEventListener("signedin", followMyNews);
  document.addEventListener("visibilitychange", readSoon);
  setInterval(readSoon, READ_EVERY);
  await read();
}
