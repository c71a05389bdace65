// The moves that are not on the grid: a few as big buttons, and many with a filter.

import { _, button, el, ngettext } from "../kit.js";
import { searchable } from "../ui/text.js";

const FEW = 12;
const MOST_SHOWN = 300;
const LONG_MOVE = 16;
const ORDER = new Intl.Collator("en", { numeric: true });

/** What was typed lasts for one of the viewer's turns. */
let typed = { turn: null, text: "" };

export function moveChooser(table, moves) {
  const turn = table.moves.filter(({ seat }) => seat === table.match.mySeat).length;
  if (typed.turn !== turn || !table.isMyTurn) typed = { turn, text: "" };
  const isFew = moves.length > 0 && moves.length <= FEW;
  return el(
    "section.card.chooser",
    { "aria-label": _("Your moves"), class: { few: isFew } },
    !table.isMyTurn
      ? el("p.muted.waiting", _("Your moves appear here on your turn."))
      : isFew
        ? buttons(table, moves)
        : filtered(table, moves),
  );
}

function buttons(table, moves) {
  // The second half of a double tap would land on a move of the next turn.
  const one = (move) =>
    el(
      "li",
      { class: { long: move.length > LONG_MOVE } },
      button(move, ({ detail }) => detail < 2 && table.play(move), "", {
        "aria-disabled": !table.mayMove,
        class: { sent: table.sending?.notation === move },
      }),
    );
  return el("ul", moves.map(one));
}

/** A game may accept more moves than it lists, so a text that fits none is sent as it is. */
function filtered(table, moves) {
  const text = typed.text.trim();
  const words = searchable(text).split(" ");
  const found = moves.filter((move) => words.every((word) => searchable(move).includes(word)));
  found.sort(ORDER.compare);
  const chosen = moves.includes(text) || !found.length ? text : found.length === 1 && found[0];
  const label = moves.length ? _("Filter the moves") : _("Your move");
  function oninput({ target }) {
    typed.text = target.value;
    table.redraw();
  }
  function onsubmit(event) {
    event.preventDefault();
    if (chosen) table.play(chosen);
  }
  const input = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 500 };
  const count =
    found.length > MOST_SHOWN
      ? _("The first {shown} of {count}. Type to narrow them down.", {
          shown: MOST_SHOWN,
          count: found.length,
        })
      : ngettext("{count} move", "{count} moves", found.length);
  return [
    el(
      "form.row.unbroken",
      { onsubmit, "data-key": typed.turn },
      el("input", { ...input, placeholder: label, "aria-label": label, oninput }),
      el("button.button.primary", { disabled: !chosen }, _("Play it")),
    ),
    moves.length > 0 && el("p.muted", { role: "status" }, count),
    found.length > 0 && buttons(table, found.slice(0, MOST_SHOWN)),
  ];
}
