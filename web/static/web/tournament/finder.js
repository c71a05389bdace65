// "Find my table": where each entrant plays now, by name.

import { h } from "../ui/dom.js";
import { matchPath } from "../ui/links.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted, language, listed, ngettext, searchable } from "../ui/text.js";
import { folded } from "./folding.js";
import { excusedFrom } from "./rounds.js";
import { entrantName, roundName, tableName } from "./words.js";

const NAMES_SHOWN = 128;
const MATCHES_SHOWN = 12;

const alphabet = new Intl.Collator(language, { numeric: true });

/**
 * Everyone, in alphabetical order, with their next game or else a word on why they have none.
 * `isLater` marks a game that is not of the current round.
 */
export function byName(live) {
  const { standings, nextGames, rounds, currentRound } = live.tournament;
  const round = rounds.find(({ number }) => number === currentRound);
  const [games, idle] = [new Map(), new Map()];
  // The list is by round, and one entrant's next game may be the other's next but one.
  for (const game of nextGames) {
    for (const { id } of game.entrants) {
      if (!games.has(id) || game.status === "PLAYING") games.set(id, game);
    }
  }
  for (const { id } of round?.resting ?? []) idle.set(id, _("resting"));
  for (const { id } of round ? excusedFrom(live.tournament, round) : []) idle.set(id, _("excused"));
  function line({ entrant, rank, points }) {
    const game = entrant.withdrawn ? null : games.get(entrant.id);
    const why = entrant.withdrawn ? _("Withdrawn") : idle.get(entrant.id);
    const isLater = game && game.round !== currentRound;
    return { entrant: live.who(entrant), rank, points, game, why, isLater };
  }
  return standings.map(line).sort((a, b) => alphabet.compare(a.entrant.name, b.entrant.name));
}

export function finder(live) {
  const { search = "", isListed = false } = live.choices;
  const words = searchable(search).split(" ").filter(Boolean);
  function isFound({ entrant: { name, club } }) {
    const text = searchable(`${name} ${club ?? ""}`);
    return words.every((word) => text.includes(word));
  }
  const isSearch = words.length > 0;
  const found = isSearch || isListed ? byName(live).filter(isFound) : [];
  const [lines, more] = isSearch
    ? folded(live, "allFound", found, MATCHES_SHOWN)
    : folded(live, "allNames", found, NAMES_SHOWN);
  const count = found.length
    ? ngettext("{count} entrant", "{count} entrants", found.length)
    : _("Nobody has such a name.");
  return h(
    "section.card.finder",
    h(
      "div.row.spread.unbroken",
      h("h2", h("label", { for: "finder" }, _("Find my table"))),
      h(
        "button.button.link.small",
        {
          type: "button",
          "aria-expanded": isListed,
          onclick: () => live.choose({ isListed: !isListed }),
        },
        isListed ? _("Hide the list") : _("List by name"),
      ),
    ),
    h("input", {
      id: "finder",
      type: "search",
      value: search,
      placeholder: _("Type a name"),
      maxlength: 100,
      autocomplete: "off",
      spellcheck: "false",
      oninput: ({ target }) => live.choose({ search: target.value, allFound: false }),
    }),
    h("p.muted.footnote", { role: "status", class: { unseen: found.length } }, isSearch && count),
    h(
      "ul.rows",
      lines.map((each) => line(live, each, isSearch)),
    ),
    more,
  );
}

function line(live, { entrant, rank, points, game, why, isLater }, isSearch) {
  const others = game?.entrants.filter(({ id }) => id !== entrant.id) ?? [];
  const names = listed(others.map((other) => nameInLine(live.who(other))));
  const details = dotted(
    game && why,
    isLater && roundName(live.tournament, game.round),
    game && _("with {names}", { names }),
    game?.entrants[0].id === entrant.id && _("moves first"),
  );
  return h(
    "li",
    { class: { mine: live.isMe(entrant), gone: entrant.withdrawn } },
    h(
      "div",
      entrantName(entrant),
      details && h("small.muted", withNames(details)),
      isSearch && rank && h("small.muted", _("Place {rank}, points: {points}", { rank, points })),
    ),
    game
      ? h(
          game.matchId ? "a" : "strong",
          { href: game.matchId && matchPath(game.matchId) },
          tableName(game.table),
        )
      : h("span.muted", why ?? _("no game now")),
  );
}
