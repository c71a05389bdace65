// Draws a knock-out's bracket. A large one is seen a few rounds, and one part, at a time.

import { h } from "../ui/dom.js";
import { iconButton, select } from "../ui/forms.js";
import { matchPath } from "../ui/links.js";
import { main } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { entrantName, tableName } from "./words.js";

/** In rem. */
const COLUMN_WIDTH = 12.5;
const MOST_TIES_IN_A_COLUMN = 32;

/** The ties of each round, from the first to the final. Third place is not among them. */
function roundsOf(ties) {
  const sizes = [...new Set(ties.map(({ roundOf }) => roundOf))];
  return sizes.map((size) => ties.filter((tie) => tie.roundOf === size && !tie.isThirdPlace));
}

function roundInPlay(rounds) {
  const index = rounds.findIndex((ties) => ties.some(({ isDecided }) => !isDecided));
  return index < 0 ? rounds.length - 1 : index;
}

/** Cuts rounds into brackets of their own, each with at most `most` ties in its first round. */
function partsOf(rounds, most) {
  const count = Math.ceil(rounds[0].length / most);
  const share = (ties, part) =>
    ties.slice((part * ties.length) / count, ((part + 1) * ties.length) / count);
  return Array.from({ length: count }, (_nothing, part) =>
    rounds.filter((ties) => ties.length >= count).map((ties) => share(ties, part)),
  );
}

export function bracket(live) {
  if (!live.tournament.bracket.length) return null;
  const rounds = roundsOf(live.tournament.bracket);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const columns = Math.max(2, Math.floor(main.clientWidth / rem / COLUMN_WIDTH));
  const last = Math.max(0, rounds.length - columns);
  const from = Math.min(live.choices.bracketFrom ?? roundInPlay(rounds), last);
  const parts = partsOf(rounds.slice(from, from + columns), MOST_TIES_IN_A_COLUMN);
  const hasMe = ([ties]) => ties.some(({ sides }) => sides.some((it) => live.isMe(it.entrant)));
  const chosen = live.choices.bracketPart;
  const part = chosen < parts.length ? chosen : Math.max(0, parts.findIndex(hasMe));

  function turn(name, label, to) {
    const isBeyond = to < 0 || to > last;
    // The new part is the one that the ties on show lead to, or come from.
    const bracketPart = chosen === undefined ? undefined : Math.floor(part * 2 ** (from - to));
    const press = () => !isBeyond && live.choose({ bracketFrom: to, bracketPart });
    return iconButton(name, label, press, { "aria-disabled": isBeyond });
  }
  const partName = (index) =>
    _("Part {number} of {count}", { number: index + 1, count: parts.length });
  return h(
    "section.card.knockout",
    h(
      "div.row.spread.unbroken",
      h("h2", _("Bracket")),
      last > 0 &&
        h(
          "div.row.unbroken",
          turn("back", _("Earlier rounds"), from - 1),
          turn("forward", _("Later rounds"), from + 1),
        ),
    ),
    parts.length > 1 &&
      h(
        "div.filter",
        { key: from, onchange: ({ target }) => live.choose({ bracketPart: Number(target.value) }) },
        select(
          _("Part of the bracket"),
          "part",
          parts.map((_part, index) => [index, partName(index)]),
          part,
        ),
      ),
    drawing(live, parts[part], { "aria-live": "polite" }),
  );
}

/** For the projector: from the round in play, as far as anyone has come, in pages. */
export function bracketPages(live, mostTies) {
  const rounds = roundsOf(live.tournament.bracket);
  const fitting = rounds.findIndex((ties) => ties.length <= mostTies);
  const hasEntrant = ({ sides }) => sides.some(({ entrant }) => entrant);
  const pages = [];
  let from = Math.min(roundInPlay(rounds), fitting);
  do {
    const parts = partsOf(rounds.slice(from), mostTies);
    pages.push(...parts);
    from += parts[0].length;
  } while (rounds[from]?.some(hasEntrant));
  return pages.map((page) => drawing(live, page));
}

/** Each round is a list under its heading. The lines between them are borders. */
function drawing(live, rounds, firstHeading = {}) {
  const third = live.tournament.bracket.find(({ isThirdPlace }) => isThirdPlace);
  function column(ties, index) {
    const [{ title, roundOf }] = ties;
    const item = (each) =>
      h(
        "li",
        tie(live, each),
        roundOf === 2 && third && h("div.third", h("h3.muted", third.title), tie(live, third)),
      );
    const hasEarlier = roundOf < live.tournament.bracket[0].roundOf;
    return h(
      "div.stage",
      { class: { fed: hasEarlier, feeding: roundOf > 2 } },
      h("h3.muted", index ? {} : firstHeading, title),
      h("ol", { "aria-label": title }, ties.map(item)),
    );
  }
  return h("div.bracket", rounds.map(column));
}

function tie(live, { sides, isDecided, explanation }) {
  const isTheirs = ({ entrants }) =>
    entrants.every(({ id }) => sides.some(({ entrant }) => entrant?.id === id));
  const isOn = !isDecided && sides.every(({ entrant }) => entrant);
  const game = isOn && live.tournament.nextGames.find(isTheirs);
  return h(
    "div.tie",
    sides.map((each) => side(live, each, isDecided)),
    game && whereToWatch(live, game, sides),
    explanation && h("small.muted", explanation),
  );
}

function whereToWatch(live, { status, matchId, table }, sides) {
  if (live.tournament.overTheBoard) return h("span.where.muted", tableName(table));
  if (status !== "PLAYING") return null;
  if (!matchId) return h("span.where.muted", _("live"));
  const names = sides.map(({ entrant }) => live.who(entrant).name).join(" – ");
  return h("a.where", { href: matchPath(matchId) }, _("live"), h("span.unseen", ": ", names));
}

function side(live, { entrant, isBye, points, playoffPoints, hasWon }, isDecided) {
  if (!entrant) {
    return h("p.side.muted", isBye ? h("i", _("bye")) : h("span.unseen", _("Not known yet")));
  }
  const who = live.who(entrant);
  return h(
    "p.side",
    {
      class: {
        victor: hasWon,
        muted: isDecided && !hasWon,
        mine: live.isMe(who),
        gone: who.withdrawn,
      },
    },
    h("span.who", entrantName(who), hasWon && h("span.unseen", " ", _("(winner)"))),
    " ",
    points !== null && h("span.result", points),
    playoffPoints.length > 0 &&
      h("small", h("span.unseen", " ", _("Playoffs"), " "), `(${playoffPoints.join(", ")})`),
  );
}
