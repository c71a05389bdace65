// Grids of named cells for fingers, keys and screen readers, and pictures in SVG to lie under them.

import { el } from "./elements.js";

/** A cell's side, in the picture's units. */
export const UNIT = 10;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export const range = (length) => Array.from({ length }, (_value, index) => index);
export const cellAt = (row, column) => LETTERS[row] + (column + 1);
export const placeOf = (cell) => ({ row: LETTERS.indexOf(cell[0]), column: cell.slice(1) - 1 });
export const allCells = (size) =>
  range(size * size).map((n) => cellAt(Math.floor(n / size), n % size));

/** Draws `shapes` around the middle of a cell. */
export function at(cell, ...shapes) {
  const { row, column } = placeOf(cell);
  const transform = `translate(${(column + 0.5) * UNIT} ${(row + 0.5) * UNIT})`;
  return el("g", { transform }, shapes);
}

/** A square around the middle of a cell. */
export function square(look, side = UNIT, props = {}) {
  const corner = -side / 2;
  return el(`rect${look}`, { x: corner, y: corner, width: side, height: side, rx: 1.2, ...props });
}

/** A picture alone, of so many cells. */
export function picture(rows, columns, ...shapes) {
  const viewBox = `0 0 ${columns * UNIT} ${rows * UNIT}`;
  return el("svg.picture", { viewBox, "aria-hidden": true }, shapes);
}

/** The row and column of each grid that Tab stops at. */
const tabStops = new Map();

/**
 * `cell(row, column)` gives `{ name, says, content, ...props }`: what a screen reader hears there
 * after the name, what is seen, and the handlers.
 */
export function cellGrid({ label, rows, columns, cell }) {
  const [stopRow, stopColumn] = tabStops.get(label) ?? [0, 0];

  function gridCell(row, column) {
    const { name, says = [], content, ...own } = cell(row, column);
    const isStop =
      row === Math.min(stopRow, rows - 1) && column === Math.min(stopColumn, columns - 1);
    const props = {
      type: "button",
      role: "gridcell",
      tabindex: isStop ? 0 : -1,
      "aria-label": [name, ...says].filter(Boolean).join(", "),
      "data-cell": name,
      onfocus({ target }) {
        tabStops.set(label, [row, column]);
        target.closest("[role=grid]").querySelector("[tabindex='0']").tabIndex = -1;
        target.tabIndex = 0;
      },
    };
    return el("button", { ...props, ...own }, content);
  }

  const gridRow = (row) =>
    el(
      "div",
      { role: "row" },
      range(columns).map((column) => gridCell(row, column)),
    );

  return el(
    "div",
    { role: "grid", "aria-label": label, onkeydown: moveFocus },
    range(rows).map(gridRow),
  );
}

/** Up to 26 by 26, with coordinates. `cell(name)` gives what it does in `cellGrid`. */
export function squareBoard({ label, size, shapes, cell, ...props }) {
  const margin = size * 0.6; // the same share of every board, so that one CSS rule fits the grid
  const side = size * UNIT + margin;
  const named = (row, column) => ({ name: cellAt(row, column), ...cell(cellAt(row, column)) });
  return el(
    "div.board",
    props,
    el(
      "svg",
      { viewBox: `${-margin} ${-margin} ${side} ${side}`, "aria-hidden": true },
      coordinates(size, margin),
      shapes,
    ),
    cellGrid({ label, rows: size, columns: size, cell: named }),
  );
}

/** The cell under a pointer, even one that has left the board. */
export function placeUnder(event, size) {
  const box = event.target.closest("[role=grid]").getBoundingClientRect();
  return {
    row: Math.floor(((event.clientY - box.top) / box.height) * size),
    column: Math.floor(((event.clientX - box.left) / box.width) * size),
  };
}

function coordinates(size, margin) {
  const labels = (index) => [
    el("text", { x: (index + 0.5) * UNIT, y: -margin / 2 }, index + 1),
    el("text", { x: -margin / 2, y: (index + 0.5) * UNIT }, LETTERS[index]),
  ];
  return el("g.coordinates", { "font-size": margin * 0.58 }, range(size).map(labels));
}

function moveFocus(event) {
  const step = { ...ARROWS, Home: [0, -Infinity], End: [0, Infinity] }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const beside = (node, by) => {
    const all = [...node.parentNode.children];
    return Math.max(0, Math.min(all.indexOf(node) + by, all.length - 1));
  };
  const row = event.currentTarget.children[beside(event.target.parentNode, step[0])];
  row.children[beside(event.target, step[1])].focus();
}
