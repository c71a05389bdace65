// The lobby: the ways to start a match, and what is going on.

import { GAMES, howToPlayButton } from "../games.js";
import { h, render } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { main, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { challenges } from "./challenges.js";
import { leaderboards } from "./leaderboards.js";
import { callToMove, liveMatches, myMatches, openMatches } from "./matches.js";
import { openBotMatch, openInvitation } from "./new-match.js";
import { followOverview } from "./overview.js";
import { openQuickPairing } from "./pairing.js";
import { noteDecks } from "./terms.js";
import { tournaments } from "./tournaments.js";

let overview = null;

startPage(() =>
  followOverview((latest) => {
    overview = latest;
    noteDecks(overview.games);
    draw();
  }),
);

function draw() {
  render(
    main,
    h(
      "div.lobby",
      h("h1.unseen", _("Lobby")),
      overview.myChallenges && challenges(overview),
      overview.myTurn && callToMove(overview),
      h("div.games", Object.values(GAMES).map(gameCard)),
      lists(),
    ),
  );
}

function gameCard(game) {
  return h(
    "section.card.game",
    { "aria-label": game.name },
    h("div.cover", game.cover()),
    h(
      "div",
      h("div.row.spread", h("h2", game.name), howToPlayButton(game)),
      h("p.muted", game.tagline),
    ),
    h(
      "div.ways",
      button([icon("bot"), _("Play a bot")], () => openBotMatch(game), ".primary"),
      button([icon("link"), _("Invite a friend")], () => openInvitation(game)),
      button([icon("bolt"), _("Quick pairing")], () => openQuickPairing(game)),
    ),
  );
}

function lists() {
  return h(
    "div.lists",
    h("div.stack", overview.myTurn && myMatches(overview), openMatches(overview)),
    h("div.stack", tournaments(overview), liveMatches(overview), leaderboards(overview, draw)),
  );
}
