// Flotylla's moves and their review, in words.

import { _, el, percent } from "/static/web/kit.js";
import { SHIPS } from "./fleet.js";

const RESULTS = { MISS: _("miss"), HIT: _("hit"), SUNK: _("sunk") };
/** A shot is a mistake when the best one was this much more likely to hit. */
const WIDE_OF_THE_BEST = 0.4;

export const answerTo = ({ result, ship }) =>
  RESULTS[result] + (ship ? ` (${SHIPS[ship].name})` : "");
export const tellShot = (shot) => `${shot.cell} ${answerTo(shot)}`;
export const tell = ({ shot }) => (shot ? tellShot(shot) : _("fleet placed"));

export function spell({ shot }) {
  if (!shot) return el("span.muted", _("fleet"));
  return el(
    "span",
    shot.cell,
    " ",
    el(shot.result === "MISS" ? "span.muted" : "span.struck", answerTo(shot)),
  );
}

const isBlunder = ({ hitChance, bestChance }) => bestChance - hitChance >= WIDE_OF_THE_BEST;

function remark({ cell, hitChance, bestCell, bestChance }) {
  const values = { chance: percent(hitChance), cell: bestCell, best: percent(bestChance) };
  return cell === bestCell
    ? _("The best shot, with a {chance} chance of a hit.", values)
    : _("Chance of a hit: {chance}. The best was {cell}, with {best}.", values);
}

function sumUp(notes) {
  const mean = (name) => percent(notes.reduce((sum, note) => sum + note[name], 0) / notes.length);
  return _("Average chance of a hit: {chance}, out of a possible {best}.", {
    chance: mean("hitChance"),
    best: mean("bestChance"),
  });
}

export const review = { isBlunder, remark, sumUp };
