// Kod's colours, moves and review, in words.

import { h } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { readMove } from "./position.js";

export const COLORS = {
  RED: _("red"),
  YELLOW: _("yellow"),
  BLUE: _("blue"),
  GREEN: _("green"),
  GREY: _("grey"),
  BLACK: _("black"),
};

export function tell({ notation }) {
  const { kind, from, to, color, isClaim } = readMove(notation);
  const values = { from, to, color: COLORS[color] };
  const move = {
    place: _("{color} on {to}", values),
    slide: _("from {from} to {to}", values),
    swap: _("{to} swapped for {color}", values),
    pass: _("pass"),
  }[kind];
  return isClaim ? _("{move}, with a claim", { move }) : move;
}

export function spell(move) {
  return [
    h("span", { "aria-hidden": true, title: tell(move) }, move.notation),
    h("span.unseen", tell(move)),
  ];
}

export const isBlunder = ({ missedWin, leftOpen }) => Boolean(missedWin || leftOpen);

export function remark({ missedWin, leftOpen }) {
  const remarks = [
    missedWin && _("It missed a win: {move}.", { move: tell({ notation: missedWin }) }),
    leftOpen && _("It left the next player a win: {move}.", { move: tell({ notation: leftOpen }) }),
  ];
  return remarks.filter(Boolean).join(" ") || _("No win was missed or left open.");
}

export function sumUp(notes) {
  return _("Wins missed: {missed}. Wins left open: {open}.", {
    missed: notes.filter((note) => note.missedWin).length,
    open: notes.filter((note) => note.leftOpen).length,
  });
}
