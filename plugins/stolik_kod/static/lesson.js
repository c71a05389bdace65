// How to play Kod, in pictures.

import { _, at, picture } from "/static/web/kit.js";
import { ball, patternPicture, ring, spot, tile, tray } from "./pieces.js";

const balls = (color, cells, looks) => cells.split(" ").map((cell) => at(cell, ball(color, looks)));
const won = (cells) => cells.split(" ").map((cell) => tile(cell, "winning"));
const scene = (...shapes) => picture(4, 4, tray(4, 4), shapes);

export function emblem() {
  return picture(2, 2, tray(2, 2), balls("RED", "A1"), balls("BLACK", "B1"), balls("BLUE", "B2"));
}

export function cover() {
  return picture(
    4,
    12,
    tray(4, 12),
    balls("RED", "B3 C3 C9"),
    balls("YELLOW", "C4 B8 A8"),
    balls("BLUE", "B5 B6 C7 D6"),
    balls("GREEN", "C2 C8 B10 C10"),
    balls("GREY", "C5"),
    balls("BLACK", "C6"),
  );
}

export function lesson({ mustClaim, allowMirror, diagonalsSpoil, swapBansBoth = true }) {
  const code = [balls("BLUE", "B2 B3 D2"), balls("GREY", "C1"), balls("BLACK", "C2")];
  return [
    [
      patternPicture([".##", "##.", ".#."]),
      _(
        "Your secret card shows a pattern of five cells, and one colour that you may not build it in.",
      ),
    ],
    [
      scene(
        balls("BLACK", "B2"),
        balls("RED", "B3"),
        ["A2", "A3", "B1", "B4", "C2", "C3"].map(spot),
      ),
      _(
        "On your turn, place a ball next to another, slide one through empty cells to end next to another, or swap one for a different colour from the supply.",
      ),
    ],
    [
      scene(
        tile("C3", "last"),
        balls("BLACK", "B2"),
        balls("GREEN", "C2"),
        balls("RED", "B3 C3", { isBanned: true }),
      ),
      _("You may not touch a colour that the previous move used."),
      swapBansBoth
        ? _("A swap uses both of its colours.")
        : _("A swap uses only the colour that is put in."),
    ],
    [
      scene(won("B2 B3 C1 C2 D2"), code),
      _(
        "Win by making your pattern, turned any way, with your own move: the black ball and four of one colour. Grey stands in for any of the four.",
      ),
      allowMirror ? _("A mirror image counts too.") : _("A mirror image does not count."),
    ],
    [
      scene(code, balls("BLUE", "B4"), ring("B4", "spoiling")),
      diagonalsSpoil
        ? _("A further ball of that colour next to the pattern spoils it, even at a corner.")
        : _("A further ball of that colour next to the pattern spoils it."),
      mustClaim
        ? _("You win only if you claim with the winning move.")
        : _("The referee sees a win by itself, so you need not claim."),
      _("A false claim puts you out."),
    ],
  ];
}
