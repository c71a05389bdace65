// Draws what stands in a cell. No piece is told from another by its colour alone.

import { el } from "../kit.js";

const MARKS = {
  X: "M-2-2L2 2M2-2L-2 2",
  O: "M-2.2 0a2.2 2.2 0 104.4 0a2.2 2.2 0 10-4.4 0",
};
/** Letters that are usually the initials of colours. Any other takes one of the first four. */
const COLORS = { R: "red", Y: "yellow", G: "green", B: "blue", W: "white", X: "red", O: "yellow" };

/** Whether a letter stands on the grid in both cases, as where case tells the sides apart. */
export const usesCase = (texts) =>
  texts.some((text) => /^[a-z]$/.test(text) && texts.includes(text.toUpperCase()));

export function piece(text, isByCase) {
  if (!text) return null;
  const svg = (look, ...shapes) =>
    el(
      `svg.piece.${look}`,
      { viewBox: "-5 -5 10 10", "aria-hidden": true, "data-key": text },
      shapes,
    );
  if (!/^[a-z]$/i.test(text)) {
    const length = [...text].length;
    return svg(
      "glyph",
      el("text", { "font-size": Math.min(length > 1 ? 5.5 : 7.5, 14 / length) }, text),
    );
  }
  const letter = text.toUpperCase();
  const byLetter = COLORS[letter] ?? Object.values(COLORS)[letter.charCodeAt(0) % 4];
  const byCase = text === letter ? "white" : "black";
  return svg(
    isByCase ? byCase : byLetter,
    el("circle.shadow", { r: 4, cy: 0.35 }),
    el("circle.disc", { r: 4 }),
    MARKS[letter] ? el("path", { d: MARKS[letter] }) : el("text", { "font-size": 4.8 }, letter),
  );
}
