// The lobby: the ways to start a match, and what is going on.

import { readGames } from "../games/catalogue.js";
import { h, render } from "../ui/dom.js";
import { main, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { challenges } from "./challenges.js";
import { games, loadMainBoards } from "./games.js";
import { leaderboards } from "./leaderboards.js";
import { callToMove, liveMatches, myMatches, openMatches } from "./matches.js";
import { followOverview } from "./overview.js";
import { tournaments } from "./tournaments.js";

let overview = null;

startPage(async () => {
  await readGames();
  const boards = loadMainBoards();
  await followOverview((latest) => {
    overview = latest;
    boards.then(draw);
  });
});

function draw() {
  render(
    main,
    h(
      "div.lobby",
      h("h1.unseen", _("Lobby")),
      overview.myChallenges && challenges(overview),
      overview.playing && callToMove(overview),
      games(draw),
      lists(),
    ),
  );
}

function lists() {
  return h(
    "div.lists",
    h("div.stack", overview.playing && myMatches(overview), openMatches(overview)),
    h("div.stack", tournaments(overview), liveMatches(overview), leaderboards(overview)),
  );
}
