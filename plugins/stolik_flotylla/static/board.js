// Flotylla's board, as the web client asks for it.

import { _, patch } from "/static/web/kit.js";
import { notationOf } from "./fleet.js";
import { Oceans } from "./oceans.js";

export { cover, emblem, lesson } from "./lesson.js";
export { review, spell, tell } from "./words.js";

export const stylesheet = "board.css";
export const canReplay = true;

export const fields = {
  view: "... on FlotyllaView { boards { placed ships { kind cells } } }",
  move: "shot { cell result ship }",
  review: "... on ShotReview { number seat cell hitChance bestCell bestChance heat }",
};

let oceans;
const oceansOf = (table) => (oceans ??= new Oceans(table));

export const draw = (element, table) => patch(element, oceansOf(table).draw(table.step));

export function prompt(table) {
  const { view, mySeat } = table.match;
  return {
    headline: view.boards[mySeat].placed ? null : _("Place your fleet"),
    hint: oceansOf(table).hint(),
  };
}

export const terms = ({ shipsMayTouch, extraShotOnHit, sunkReport }) => [
  !shipsMayTouch && _("Ships may not touch"),
  extraShotOnHit && _("A hit earns another shot"),
  sunkReport === "SHIP" && _("A sunk ship is named"),
  sunkReport === "CELLS" && _("A sunk ship is shown"),
];

export const ending = (reason) => (reason === "FLEET_SUNK" ? _("The whole fleet is sunk.") : null);

/** The secret is the fleet that is shown, and every shot at it got the true answer. */
export function checkSecret({ match, moves }, seat, secret) {
  const { ships } = match.view.boards[seat];
  const fired = new Set();
  function isTrue({ shot: { cell, result } }) {
    fired.add(cell);
    const struck = ships.find(({ cells }) => cells.includes(cell));
    if (!struck) return result === "MISS";
    return result === (struck.cells.every((part) => fired.has(part)) ? "SUNK" : "HIT");
  }
  const shots = moves.filter((move) => move.shot && move.seat !== seat);
  return secret === notationOf(ships) && shots.every(isTrue);
}
