// Reads Kod's notation, and replays it. The server alone decides what is legal.

import { allCells } from "/static/web/kit.js";

export const SIZE = 7;
export const LETTERS = { RED: "R", YELLOW: "Y", BLUE: "B", GREEN: "G", GREY: "W", BLACK: "K" };

const colorOf = (letter) => Object.keys(LETTERS).find((color) => LETTERS[color] === letter);

/** `{ kind, from, to, color, isClaim }`, each where the move has one. */
export function readMove(notation) {
  const isClaim = notation.endsWith("!");
  const [left, sign, right] = notation.replace("!", "").split(/([-@=])/);
  if (sign === "@") return { kind: "place", color: colorOf(left), to: right, isClaim };
  if (sign === "-") return { kind: "slide", from: left, to: right, isClaim };
  if (sign === "=") return { kind: "swap", to: left, color: colorOf(right), isClaim };
  return { kind: "pass" };
}

/** The colour on each cell that holds a ball. */
export function ballsIn(rows) {
  const letters = rows.join("");
  const pairs = allCells(SIZE).map((cell, n) => [cell, colorOf(letters[n])]);
  return new Map(pairs.filter(([, color]) => color));
}

/** The position after `step` moves, or as it stands if that is null. */
export function positionAt(step, { match: { view, rules, outcome }, moves }) {
  const present = { ...view, balls: ballsIn(view.rows), banned: outcome ? [] : view.banned };
  if (step === null || step === moves.length) return present;
  const balls = new Map([["D4", "BLACK"]]);
  let banned = [];
  for (const { notation } of moves.slice(0, step)) banned = apply(readMove(notation), balls, rules);
  const inPlay = (color, on) => [...on.values()].filter((ball) => ball === color).length;
  const supply = view.supply.map(({ color, count }) => ({
    color,
    count: count + inPlay(color, present.balls) - inPlay(color, balls),
  }));
  return { ...view, balls, banned, supply, winningCells: null };
}

/** The position as it will be once the server has taken the viewer's legal move. */
export function positionAfter(notation, table) {
  const present = positionAt(null, table);
  const balls = new Map(present.balls);
  apply(readMove(notation), balls, table.match.rules);
  return { ...present, balls, banned: [] };
}

/** Changes `balls`, and returns the colours that the move bans. */
function apply({ kind, from, to, color }, balls, rules) {
  if (kind === "pass") return [];
  const [moved, replaced] = [color ?? balls.get(from), balls.get(to)];
  balls.delete(from);
  balls.set(to, moved);
  return replaced && rules.swapBansBoth ? [moved, replaced] : [moved];
}
