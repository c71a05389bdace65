// The list of moves. Once the match is over, each one leads to its position.

import { h } from "../ui/dom.js";
import { _ } from "../ui/text.js";

let lastShown = null;

export function moveList(live, replay) {
  const current = replay.step ?? live.moves.length;

  function item(move) {
    const note = live.review?.get(move.number);
    const isCurrent = move.number === current;
    const words = [
      h("span.number", move.number),
      h("span.unseen", ` ${live.nameOf(move.seat)}: `),
      live.game.spell(move),
      note && live.game.isBlunder(note) && h("strong.blunder", { title: _("Mistake") }, "?"),
    ];
    const props = { "aria-current": isCurrent ? "step" : null };
    const pressable = { tabindex: isCurrent ? 0 : -1, onclick: () => replay.goTo(move.number) };
    return h(
      `li.by-${move.seat}`,
      live.isOver
        ? h("button.move", { ...props, ...pressable }, words)
        : h("span.move", props, words),
    );
  }

  return h(
    "section.card.moves",
    h("h2", { id: "moves" }, _("Moves")),
    live.moves.length
      ? h(
          `ol.of-${live.match.seats.length}`,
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
