// All that a game's board may import from the client. A board needs none of it.

export { recall, remember } from "./api/storage.js";
export { button, el, icon, patch, playerName } from "./kit/elements.js";
export { allCells, at, cellAt, picture, placeOf, placeUnder, range } from "./kit/grid.js";
export { cellGrid, square, squareBoard, UNIT } from "./kit/grid.js";
export { speak } from "./ui/notices.js";
export { _, dotted, listed, ngettext, percent } from "./ui/text.js";
