import { GAMES, howToPlayButton } from "../games.js";
import { h, render } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { main, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { openBotMatch, openInvitation } from "./new-match.js";

startPage(() =>
  render(main, h("h1.unseen", _("Lobby")), h("div.games", Object.values(GAMES).map(gameCard))),
);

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
    ),
  );
}
