// The board of any game that has none of its own: a grid, a caption and a list of moves.

import { _, el, patch, speak } from "../kit.js";
import { GridView } from "./grid.js";
import { moveChooser } from "./list.js";
import { tapsFor } from "./taps.js";

/** A longer caption is for reading at one's own pace. */
const LONGEST_SPOKEN = 200;
/** A longer line is prose, which wraps. A shorter one may be part of a drawing, which must not. */
const WIDEST_DRAWING = 100;

const gridView = new GridView();
let known = {};
let lastCaption = null;

/** Worked out once for each state of the match, as the status asks several times a second. */
function tapsOf({ match }) {
  if (known.match !== match) known = { match, taps: tapsFor(match.legalMoves, match.view) };
  return known.taps;
}

export function draw(element, table) {
  const { view, mySeat, seats } = table.match;
  const taps = tapsOf(table);
  const text = captionOf(view);
  if (lastCaption !== null && text !== lastCaption && text.length <= LONGEST_SPOKEN) speak(text);
  lastCaption = text;
  const isPlaying = !table.isOver && mySeat !== null && !seats[mySeat].out;
  patch(
    element,
    el(
      "div.basic",
      { class: { gridded: hasGrid(view) } },
      hasGrid(view) && gridView.draw(table, taps),
      text.trim() !== "" && caption(text, hasGrid(view)),
      isPlaying &&
        (!hasGrid(view) || taps.others.length > 0 || mustType(table)) &&
        moveChooser(table, taps.others),
    ),
  );
}

export function prompt(table) {
  if (!table.isMyTurn) return { hint: _("Plan your next move.") };
  if (mustType(table)) return { hint: _("Type your move.") };
  const { cells, columns, pairs, others } = tapsOf(table);
  if (gridView.heldIn(table) !== null) return { hint: _("Choose where it goes."), isMidMove: true };
  const onGrid =
    (cells.size && _("Choose a marked cell.")) ||
    (pairs.size && _("Choose a marked piece, then where it goes.")) ||
    (columns.size && _("Choose a column."));
  if (!onGrid) return { hint: _("Choose a move.") };
  return { hint: others.length ? `${onGrid} ${_("Other moves are listed below.")}` : onGrid };
}

const hasGrid = (view) => view.grid?.[0]?.length > 0;
const mustType = ({ isMyTurn, match }) => isMyTurn && !match.legalMoves.length;

/** A view that is only data has JSON for its text, which is set out a line for each key. */
function captionOf({ grid, caption = "", text = "", data }) {
  if (grid || !data || (caption && caption !== JSON.stringify(data)))
    return caption || (grid ? "" : text);
  const words = (value) => {
    if (Array.isArray(value))
      return value
        .map((item) => (Array.isArray(item) ? `(${words(item)})` : words(item)))
        .join(", ");
    return value === null || value === ""
      ? "–"
      : typeof value === "object"
        ? JSON.stringify(value)
        : value;
  };
  return Object.entries(data)
    .map(([key, value]) => `${key}: ${words(value)}`)
    .join("\n");
}

function caption(text, isBesideGrid) {
  const lines = text.trimEnd().split("\n");
  const width = lines.reduce((most, line) => Math.max(most, line.length), 1);
  const isProse =
    lines.length === 1 ||
    width > WIDEST_DRAWING ||
    lines.every((line) => /^\S+( \S+)*$|^$/.test(line) && /\p{L}{3}|^$/u.test(line));
  return el(
    "div.card.position",
    el(
      "pre",
      {
        tabindex: 0,
        role: "region",
        "aria-label": _("Position"),
        class: { prose: isProse, small: isBesideGrid },
        style: { "--width": width, "--height": lines.length },
      },
      lines.join("\n"),
    ),
  );
}
