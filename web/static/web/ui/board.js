// A square board: a picture in SVG, under a grid of named cells for fingers, keys and readers.

import { h } from "./dom.js";

/** A cell's side, in the picture's units. */
export const UNIT = 10;
const LETTERS = "ABCDEFGHIJ";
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
  return h("g", { transform }, shapes);
}

/** A square around the middle of a cell. */
export function square(look, side = UNIT, props = {}) {
  const corner = -side / 2;
  return h(`rect${look}`, { x: corner, y: corner, width: side, height: side, rx: 1.2, ...props });
}

/** A picture alone, of so many cells. */
export function picture(rows, columns, ...shapes) {
  const viewBox = `0 0 ${columns * UNIT} ${rows * UNIT}`;
  return h("svg.picture", { viewBox, "aria-hidden": true }, shapes);
}

/** The cell of each board that Tab stops at. */
const tabStops = new Map();

/** `cell(name)` gives `{ says, ...props }`: what a screen reader hears there, and the handlers. */
export function board({ label, size, shapes, cell, ...props }) {
  const margin = size * 0.6; // the same share of every board, so that one CSS rule fits the grid
  const side = size * UNIT + margin;
  const tabStop = tabStops.get(label) ?? cellAt(0, 0);

  function gridCell(name) {
    const { says, ...own } = cell(name);
    return h("button", {
      type: "button",
      role: "gridcell",
      tabindex: name === tabStop ? 0 : -1,
      "aria-label": [name, ...says].filter(Boolean).join(", "),
      "data-cell": name,
      onfocus: (event) => moveTabStop(label, event.target),
      ...own,
    });
  }

  const gridRow = (row) =>
    h(
      "div",
      { role: "row" },
      range(size).map((column) => gridCell(cellAt(row, column))),
    );

  return h(
    `div.board.size-${size}`,
    props,
    h(
      "svg",
      { viewBox: `${-margin} ${-margin} ${side} ${side}`, "aria-hidden": true },
      coordinates(size, margin),
      shapes,
    ),
    h(
      "div",
      { role: "grid", "aria-label": label, onkeydown: (event) => moveFocus(event, size) },
      range(size).map(gridRow),
    ),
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
    h("text", { x: (index + 0.5) * UNIT, y: -margin / 2 }, index + 1),
    h("text", { x: -margin / 2, y: (index + 0.5) * UNIT }, LETTERS[index]),
  ];
  return h("g.coordinates", { "font-size": margin * 0.58 }, range(size).map(labels));
}

function moveTabStop(label, focused) {
  tabStops.set(label, focused.dataset.cell);
  focused.closest("[role=grid]").querySelector("[tabindex='0']").tabIndex = -1;
  focused.tabIndex = 0;
}

function moveFocus(event, size) {
  const step = { ...ARROWS, Home: [0, -size], End: [0, size] }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const { row, column } = placeOf(event.target.dataset.cell);
  const onBoard = (index) => Math.max(0, Math.min(index, size - 1));
  const next = cellAt(onBoard(row + step[0]), onBoard(column + step[1]));
  event.currentTarget.querySelector(`[data-cell=${next}]`).focus();
}
