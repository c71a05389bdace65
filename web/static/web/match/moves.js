// The list of moves. In a replay, each one leads to its position.

import { h } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { HIDDEN } from "./live.js";

/** What fits when each seat has a column. */
const MOST_COLUMNS = 4;
const CHARACTERS_IN_A_ROW = 24;

let lastShown = null;

/** A move in words. */
export function tell({ game }, move) {
  const notation = move.notation === HIDDEN ? _("hidden move") : move.notation;
  return (
    game.board.ask("tell", (own) => own(move)) ??
    [notation, move.answer].filter(Boolean).join(" → ")
  );
}

function spell(live, move) {
  const own = live.game.board.ask("spell", (spell) => spell(move));
  if (own) return own;
  if (move.notation !== HIDDEN) return h("span", tell(live, move));
  return [h("span.muted", { "aria-hidden": true }, HIDDEN), h("span.unseen", tell(live, move))];
}

function hasColumns(live) {
  const { length } = live.match.seats;
  const fits = (move) => move.notation.length * length <= CHARACTERS_IN_A_ROW;
  return (
    length <= MOST_COLUMNS && (Boolean(live.game.board.get("spell")) || live.moves.every(fits))
  );
}

export function moveList(live, replay) {
  const current = replay.step ?? live.moves.length;

  const inColumns = hasColumns(live);

  function item(move) {
    const note = live.review?.get(move.number);
    const isBlunder = note && live.game.board.ask("review", (review) => review.isBlunder?.(note));
    const isCurrent = move.number === current;
    const words = [
      h("span.number", move.number),
      h(inColumns ? "span.unseen" : "span.name.muted", ` ${live.nameOf(move.seat)}: `),
      spell(live, move),
      isBlunder && h("strong.blunder", { title: _("Mistake") }, "?"),
    ];
    const props = { "aria-current": isCurrent ? "step" : null };
    const pressable = { tabindex: isCurrent ? 0 : -1, onclick: () => replay.goTo(move.number) };
    return h(
      inColumns ? `li.by-${move.seat}` : "li",
      replay.isPossible
        ? h("button.move", { ...props, ...pressable }, words)
        : h("span.move", props, words),
    );
  }

  return h(
    "section.card.moves",
    h("h2", { id: "moves" }, _("Moves")),
    live.moves.length
      ? h(
          `ol.of-${inColumns ? live.match.seats.length : 1}`,
          { tabindex: 0, "aria-labelledby": "moves" },
          live.moves.map(item),
        )
      : h("p.muted", _("No moves yet.")),
  );
}

/** Scrolls the list alone, never the page, and only when the current move is another one. */
export function showCurrentMove() {
  const move = document.querySelector(".moves [aria-current]");
  if (!move || move === lastShown) return;
  lastShown = move;
  const list = move.closest("ol");
  list.scrollTop = move.offsetTop - list.clientHeight / 2;
}
