// Kod's board, as the web client asks for it.

import { _, ngettext, patch } from "/static/web/kit.js";
import { Tray } from "./tray.js";

export { cover, emblem, lesson } from "./lesson.js";
export { review, spell, tell, tellHint } from "./words.js";

export const stylesheet = "board.css";
export const canReplay = true;

export const fields = {
  view: `... on KodView {
    rows banned winningCells supply { color count } cards { pattern forbidden }
  }`,
  review: "... on KodMoveReview { number seat missedWin leftOpen }",
};

let tray;
const trayOf = (table) => (tray ??= new Tray(table));

export const draw = (element, table) => patch(element, trayOf(table).draw(table.step));

export const prompt = (table) => ({
  hint: trayOf(table).hint(),
  warning: trayOf(table).warning(),
  isMidMove: trayOf(table).isMidMove,
});

export const terms = (rules) => [
  rules.mustClaim && _("Only a claim wins"),
  rules.allowMirror && _("Mirror images count"),
  rules.diagonalsSpoil && _("Corners spoil a code too"),
  !rules.swapBansBoth && _("A swap bans only the new colour"),
  rules.deck !== "standard" && _("Deck: {name}", { name: `\u2068${rules.deck}\u2069` }),
  ngettext("Draw after {count} move", "Draw after {count} moves", rules.moveLimit),
];

export function ending(reason, isMine) {
  if (reason === "CODE_MADE") return _("The code is made.");
  if (reason !== "FALSE_CLAIM") return null;
  return isMine ? _("Your claim was false.") : _("A false claim decided it.");
}

/** The secret is the card that is shown. */
export function checkSecret({ match }, seat, secret) {
  const card = match.view.cards[seat];
  return secret === `${card?.pattern.join("/")} ${card?.forbidden}`;
}
