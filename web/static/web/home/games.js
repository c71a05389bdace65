// The lobby's games: a card for each of the first, and a list to search for the rest.

import { cover, emblem, howToPlayButton, randomBots } from "../games/about.js";
import { allGames } from "../games/catalogue.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { _, dotted, language, ngettext, searchable } from "../ui/text.js";
import { openBotMatch, openInvitation } from "./new-match.js";
import { openQuickPairing } from "./pairing.js";
import { whyUnrated } from "./terms.js";

/** So many fit side by side, as tabs or as radio buttons. */
export const FEW_GAMES = 3;
const CARDS = 2;
const LISTED_AT_FIRST = 9;

let wanted = "";
let isUnfolded = false;

/** Only their boards are loaded with the page. */
const gamesOnCards = () => allGames().slice(0, CARDS);

/** The boards of those games, which have their emblems and the words for their house rules. */
export const loadMainBoards = () => Promise.all(gamesOnCards().map(({ board }) => board.load()));

export function games(redraw) {
  const others = allGames().slice(CARDS);
  return [h("div.games", gamesOnCards().map(card)), others.length > 0 && moreGames(others, redraw)];
}

function card(game) {
  return h(
    "section.card.game",
    { "aria-label": game.name },
    cover(game),
    h(
      "div",
      h("div.row.spread", h("h2", game.name), howToPlayButton(game)),
      h("p.muted", game.summary),
    ),
    ways(game),
  );
}

function ways(game) {
  return h(
    "div.ways",
    button([icon("bot"), _("Play a bot")], () => openBotMatch(game), ".primary"),
    button([icon("link"), _("Invite a friend")], () => openInvitation(game)),
    game.seatCounts.includes(2) &&
      button([icon("bolt"), _("Quick pairing")], () => openQuickPairing(game)),
  );
}

function moreGames(others, redraw) {
  const isLong = others.length > LISTED_AT_FIRST;
  const words = searchable(wanted).split(" ");
  const isWanted = ({ name, summary }) =>
    words.every((word) => searchable(`${name} ${summary}`).includes(word));
  const found = (wanted.trim() ? allGames().filter(isWanted) : others).sort((one, other) =>
    one.name.localeCompare(other.name, language),
  );
  const shown = isUnfolded ? found : found.slice(0, LISTED_AT_FIRST);
  const label = _("Find a game");
  function oninput({ target }) {
    wanted = target.value;
    redraw();
  }
  function toggle() {
    isUnfolded = !isUnfolded;
    redraw();
  }
  const toggleLabel = isUnfolded ? _("Show fewer") : _("Show all {count}", { count: found.length });
  return h(
    "section.card.list.shelf",
    { "aria-label": _("More games") },
    h(
      "div.row.spread",
      h("h2", _("More games")),
      isLong && h("input", { type: "search", placeholder: label, "aria-label": label, oninput }),
    ),
    h("ul", shown.map(listedGame)),
    h("p.muted", { role: "status" }, !found.length && _("No game has such a name.")),
    found.length > LISTED_AT_FIRST &&
      h("div.row.even.more", button(toggleLabel, toggle, ".bare.small")),
  );
}

function listedGame(game) {
  return h(
    "li",
    { key: game.id },
    h(
      "button.entry",
      { type: "button", onclick: () => openGame(game) },
      emblem(game),
      h("div", h("strong", game.name), " ", h("span.muted", players(game))),
    ),
  );
}

function players({ seatCounts, isCooperative }) {
  const [least, most] = [seatCounts[0], seatCounts.at(-1)];
  const isRange = most - least + 1 === seatCounts.length;
  const counts = isRange
    ? `${least}–${most}`
    : new Intl.ListFormat(language, { type: "disjunction" }).format(seatCounts.map(String));
  const words = ngettext("{count} player", "{count} players", most);
  return dotted(
    least === most ? words : words.replace(most, counts),
    isCooperative && _("cooperative"),
  );
}

async function openGame(game) {
  await game.board.load();
  const limits = [randomBots(game), whyUnrated(game), game.whyNoTournaments].filter(Boolean);
  openDialog(
    game.name,
    Boolean(game.board.get("cover")) && cover(game),
    game.summary && h("p", game.summary),
    h("div.row.spread", h("p.muted", players(game)), howToPlayButton(game)),
    ways(game),
    limits.length > 0 &&
      h(
        "ul.muted.limits",
        limits.map((limit) => h("li", limit)),
      ),
  );
}
