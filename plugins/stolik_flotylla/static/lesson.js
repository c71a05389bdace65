// How to play Flotylla, in pictures.

import { _, picture } from "/static/web/kit.js";
import { peg, sea, ship, sight } from "./pieces.js";

const boat = (kind, cells, sunk) => ship({ kind, cells: cells.split(" "), sunk });
const pegs = (result, cells) => cells.split(" ").map((cell) => peg({ cell, result }));
const scene = (...shapes) => picture(4, 4, sea(4, 4), shapes);

export const emblem = () => picture(2, 2, sea(2, 2), pegs("MISS", "A2 B1"), pegs("HIT", "A1"));

export function cover() {
  return picture(
    4,
    12,
    sea(4, 12),
    boat("CARRIER", "B2 B3 B4 B5 B6"),
    boat("SUBMARINE", "B11 C11 D11"),
    boat("CUTTER", "C8 C9"),
    pegs("MISS", "A8 C1 D3 C5 B9 D7 A12"),
    pegs("HIT", "B3 B4 C11"),
    sight("B4"),
  );
}

const SINKINGS = {
  PLAIN: _("A ring marks the shot that sank a ship. You are not told which ship it was."),
  SHIP: _("A ring marks the shot that sank a ship. You are told which ship it was."),
  CELLS: _("A ring marks the shot that sank a ship. You are shown where the ship lay."),
};

export function lesson({ shipsMayTouch = true, extraShotOnHit = false, sunkReport = "PLAIN" }) {
  return [
    [
      scene(
        boat("BATTLESHIP", "A1 A2 A3 A4"),
        boat("CUTTER", "C1 D1"),
        shipsMayTouch && boat("SUBMARINE", "B3 C3 D3"),
      ),
      shipsMayTouch
        ? _("Hide your five ships, across or down. They may touch, but not overlap.")
        : _("Hide your five ships, across or down. They may not touch, even at corners."),
    ],
    [
      scene(pegs("MISS", "A2 C1 D4"), pegs("HIT", "B3"), sight("B3")),
      _("Fire one shot each, in turn. A white peg is a miss and a red one a hit."),
      extraShotOnHit ? _("After a hit you fire again.") : _("A hit earns no extra shot."),
    ],
    [scene(pegs("MISS", "A2 C1"), pegs("HIT", "B2 B3"), pegs("SUNK", "B4")), SINKINGS[sunkReport]],
    [
      scene(
        boat("FRIGATE", "B1 B2 B3", true),
        boat("CUTTER", "C4 D4", true),
        pegs("HIT", "B1 B2 C4"),
        pegs("SUNK", "B3 D4"),
      ),
      _("Sink all five ships first to win. Each ship that you sink scores its length."),
    ],
  ];
}
