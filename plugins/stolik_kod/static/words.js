// Kod's colours, moves and review, in words.

import { _, el } from "/static/web/kit.js";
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

export const tellHint = (notation) => tell({ notation });

export function spell(move) {
  return [
    el("span", { "aria-hidden": true, title: tell(move) }, move.notation),
    el("span.unseen", tell(move)),
  ];
}

const isBlunder = ({ missedWin, leftOpen }) => Boolean(missedWin || leftOpen);

function remark({ missedWin, leftOpen }) {
  const remarks = [
    missedWin && _("It missed a win: {move}.", { move: tell({ notation: missedWin }) }),
    leftOpen && _("It left the next player a win: {move}.", { move: tell({ notation: leftOpen }) }),
  ];
  return remarks.filter(Boolean).join(" ") || _("No win was missed or left open.");
}

function sumUp(notes) {
  return _("Wins missed: {missed}. Wins left open: {open}.", {
    missed: notes.filter((note) => note.missedWin).length,
    open: notes.filter((note) => note.leftOpen).length,
  });
}

export const review = { isBlunder, remark, sumUp };
