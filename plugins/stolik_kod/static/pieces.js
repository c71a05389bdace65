// Draws the tray, the balls and the cards. Each colour has a symbol of its own.

import { at, cellAt, el, picture, range, square, UNIT } from "/static/web/kit.js";

const SYMBOLS = {
  RED: "M0-2.1L2 1.4H-2z",
  YELLOW: "M-1.6 0a1.6 1.6 0 103.2 0a1.6 1.6 0 10-3.2 0",
  BLUE: "M-1.5-1.5h3v3h-3z",
  GREEN: "M-.6-2h1.2v1.4H2V.6H.6V2H-.6V.6H-2V-.6h1.4z",
  GREY: "M0-2.3L.6-.8 2.2-.7 1 .3l.4 1.6L0 1l-1.4.9L-1 .3l-1.2-1L-.6-.8z",
  BLACK: "M0-2.2L2.2 0 0 2.2-2.2 0zM0-1.1L-1.1 0 0 1.1 1.1 0z",
};

export function tray(rows, columns) {
  const hole = (row, column) => at(cellAt(row, column), el("circle.hole", { r: 2.6 }));
  return [
    el("rect.tray", { width: columns * UNIT, height: rows * UNIT, rx: 2 }),
    el(
      "g",
      range(rows).map((row) => range(columns).map((column) => hole(row, column))),
    ),
  ];
}

export function ball(color, { isBanned = false } = {}) {
  return el(
    `g.ball.${color.toLowerCase()}`,
    { "data-key": color },
    el("circle.shadow", { r: 3.9, cy: 0.45 }),
    el("circle.body", { r: 3.9 }),
    el("path.gleam", { d: "M-2.9-1A3.1 3.1 0 01-1-2.9" }),
    el("path.symbol", { d: SYMBOLS[color] }),
    isBanned && banSign(),
  );
}

function banSign() {
  return el(
    "g.ban",
    { transform: "translate(2.9 -2.9)" },
    el("circle", { r: 1.4 }),
    el("path", { d: "M-1 1L1-1" }),
  );
}

export const loneBall = (color, looks) => picture(1, 1, at("A1", ball(color, looks)));

/** A card's forbidden colour, which is not the ban of a turn and must not look like it. */
export const crossedBall = (color) =>
  picture(1, 1, at("A1", ball(color), el("path.crossing", { d: "M-4 4L4-4" })));

export const ring = (cell, look) => at(cell, el(`circle.halo.${look}`, { r: 4.5 }));
export const spot = (cell) =>
  at(cell, el("circle.glow", { r: 3.1 }), el("circle.spot", { r: 1.1 }));
export const tile = (cell, look) => at(cell, square(`.tile.${look}`, UNIT - 0.5));

/** A pattern, centred in a square so that it can be turned. */
export function patternPicture(pattern, quarterTurns = 0) {
  const [rows, columns] = [pattern.length, pattern[0].length];
  const side = Math.max(rows, columns, 4);
  const middle = (side * UNIT) / 2;
  const transform = `translate(${middle} ${middle}) rotate(${quarterTurns * 90})
    translate(${(-columns * UNIT) / 2} ${(-rows * UNIT) / 2})`;
  const marks = cellsIn(pattern).map((cell) => at(cell, square(".mark", UNIT - 1)));
  return picture(side, side, el("g", { transform }, marks));
}

export function cellsIn(pattern) {
  return pattern.flatMap((line, row) =>
    [...line].flatMap((mark, column) => (mark === "#" ? cellAt(row, column) : [])),
  );
}
