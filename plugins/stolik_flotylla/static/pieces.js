// Draws the sea, ships, pegs and the heat map.

import { allCells, at, el, range, square, UNIT } from "/static/web/kit.js";
import { SIZE } from "./fleet.js";

const SHADES = 8;

export function sea(rows, columns) {
  const [width, height] = [columns * UNIT, rows * UNIT];
  const across = range(rows - 1).map((n) => `M0 ${(n + 1) * UNIT}H${width}`);
  const down = range(columns - 1).map((n) => `M${(n + 1) * UNIT} 0V${height}`);
  return [
    el("rect.sea", { width, height, rx: 1.5 }),
    el("path.sea-lines", { d: [...across, ...down].join("") }),
  ];
}

/** `looks` switches classes on, such as `chosen`. */
export function ship({ kind, cells, sunk }, looks = {}) {
  const bow = (cells.length - 1) * UNIT;
  const isDown = cells[0][0] !== cells[1][0];
  const hull =
    kind === "SUBMARINE"
      ? `M-.6-3.6H${bow + 0.6}a3.6 3.6 0 010 7.2H-.6a3.6 3.6 0 010-7.2z`
      : `M-2.2-3.9H${bow - 3}q5.5 0 7.5 3.9q-2 3.9-7.5 3.9H-2.2q-2 0-2-2v-3.8q0-2 2-2z`;
  return at(
    cells[0],
    el(
      "g.ship",
      { transform: isDown ? "rotate(90)" : null, class: { sunk, ...looks } },
      el("path", { d: hull }),
      cells.map((_cell, n) => el("circle", { cx: n * UNIT, r: 1.3 })),
    ),
  );
}

/** White for a miss and red for a hit. A hit also has a cross, and the sinking shot a ring. */
export function peg({ cell, result }) {
  return at(
    cell,
    el(
      `g.peg.${result.toLowerCase()}`,
      result === "SUNK" && el("circle.ring", { r: 4.1 }),
      el("circle", { r: result === "MISS" ? 2.1 : 3 }),
      result !== "MISS" && el("path", { d: "M-1.2-1.2l2.4 2.4m0-2.4l-2.4 2.4" }),
    ),
  );
}

export function sight(cell, look = "last") {
  const d = "M-4.5-2v-2.5h2.5M2-4.5h2.5v2.5M4.5 2v2.5h-2.5M-2 4.5h-2.5v-2.5";
  return at(cell, el(`g.sight.${look}`, el("path.outline", { d }), el("path", { d })));
}

/** Each cell's chance of holding a ship, from the darkest shade for none to the best cell's. */
export function heatMap({ heat, bestCell }) {
  const most = Math.max(...heat);
  const shade = (chance) => Math.round(((SHADES - 1) * chance) / most);
  const patch = (cell, n) => heat[n] > 0 && at(cell, square(`.heat-${shade(heat[n])}`, UNIT - 0.4));
  return [allCells(SIZE).map(patch), at(bestCell, square(".best", UNIT - 0.8))];
}
