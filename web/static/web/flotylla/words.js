// Flotylla's moves and their review, in words.

import { h } from "../ui/dom.js";
import { _, percent } from "../ui/text.js";
import { SHIPS } from "./fleet.js";

const RESULTS = { MISS: _("miss"), HIT: _("hit"), SUNK: _("sunk") };
/** A shot is a mistake when the best one was this much more likely to hit. */
const WIDE_OF_THE_BEST = 0.4;

export const answerTo = ({ result, ship }) =>
  RESULTS[result] + (ship ? ` (${SHIPS[ship].name})` : "");
export const tellShot = (shot) => `${shot.cell} ${answerTo(shot)}`;
export const tell = ({ shot }) => (shot ? tellShot(shot) : _("fleet placed"));

export function spell({ shot }) {
  if (!shot) return h("span.muted", _("fleet"));
  return h(
    "span",
    shot.cell,
    " ",
    h(shot.result === "MISS" ? "span.muted" : "span.struck", answerTo(shot)),
  );
}

export const isBlunder = ({ hitChance, bestChance }) => bestChance - hitChance >= WIDE_OF_THE_BEST;

export function remark({ cell, hitChance, bestCell, bestChance }) {
  const values = { chance: percent(hitChance), cell: bestCell, best: percent(bestChance) };
  return cell === bestCell
    ? _("The best shot, with a {chance} chance of a hit.", values)
    : _("Chance of a hit: {chance}. The best was {cell}, with {best}.", values);
}

export function sumUp(notes) {
  const mean = (name) => percent(notes.reduce((sum, note) => sum + note[name], 0) / notes.length);
  return _("Average chance of a hit: {chance}, out of a possible {best}.", {
    chance: mean("hitChance"),
    best: mean("bestChance"),
  });
}
