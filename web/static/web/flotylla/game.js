// What the rest of the client needs to know of Flotylla.

import { _ } from "../ui/text.js";
import { notationOf } from "./fleet.js";
import { cover, emblem, lesson } from "./lesson.js";
import { Table } from "./table.js";
import { isBlunder, remark, spell, sumUp, tell } from "./words.js";

export const flotylla = {
  id: "FLOTYLLA",
  name: "Flotylla",
  tagline: _("Battleships for two. Hide your fleet, and find theirs first."),
  seatCounts: [2],
  allowsDraws: false,
  variants: [
    { rule: "shipsMayTouch", value: false, label: _("Ships may not touch") },
    { rule: "extraShotOnHit", value: true, label: _("A hit earns another shot") },
    { rule: "sunkReport", value: "SHIP", label: _("A sunk ship is named") },
    { rule: "sunkReport", value: "CELLS", label: _("A sunk ship is shown") },
  ],
  fields: {
    rules: "... on FlotyllaRules { shipsMayTouch extraShotOnHit sunkReport }",
    view: "... on FlotyllaView { boards { placed ships { kind cells } } }",
    review: "... on ShotReview { number seat cell hitChance bestCell bestChance heat }",
  },
  Table,
  cover,
  emblem,
  lesson,
  tell,
  spell,
  remark,
  isBlunder,
  sumUp,

  otherTerms: () => [],

  callToMove: ({ view, mySeat }) =>
    view.boards[mySeat].placed ? _("Your turn") : _("Place your fleet"),

  /** The secret is the fleet that is shown, and every shot at it got the true answer. */
  bearsOut({ match, moves }, seat, secret) {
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
  },
};
