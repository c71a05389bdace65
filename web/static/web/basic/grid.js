// The basic board's grid: its pieces, what changed last, and moves made by tapping.

import { _, button, cellGrid, el } from "../kit.js";
import { piece, usesCase } from "./pieces.js";

/** With more rows or columns, cells may be too small for a finger, so the grid can be enlarged. */
const LARGE = 14;
const SMALLEST_TAP = 22;

export class GridView {
  /** `{ cell, moveCount }` for the first of a move's two cells. */
  #held = null;
  #seen = null;
  #changed = new Set();
  #isEnlarged = false;
  #isByCase = false;

  heldIn({ match, mayMove }) {
    return mayMove && this.#held?.moveCount === match.moveCount ? this.#held.cell : null;
  }

  draw(table, taps) {
    const { grid, rowNames, columnNames } = table.match.view;
    const [rows, columns, texts] = [grid.length, columnNames.length, grid.flat()];
    const last = taps.read(table.moves.at(-1)?.notation ?? "");
    const sent = taps.read(table.sending?.notation ?? "");
    const held = this.heldIn(table);
    this.#noteChanges(texts, last);
    this.#isByCase ||= usesCase(texts);

    const cell = (row, column) => {
      const index = row * columns + column;
      const { look, words, act } = table.mayMove ? this.#offer(table, taps, index, column) : {};
      const isPending = [sent.cell, sent.from, sent.to].includes(index) || sent.column === column;
      const isChanged = this.#changed.has(index);
      return {
        name: rowNames[row] + columnNames[column],
        says: [texts[index], isChanged && _("just changed"), words, isPending && _("being sent")],
        content: piece(texts[index], this.#isByCase),
        class: { [look]: look, changed: isChanged, sent: isPending, dark: (row + column) % 2 },
        "aria-selected": index === held,
        // The second half of a double tap would land on another position, or on an enlarged one.
        onclick: (event) =>
          (event.detail < 2 || held !== null) && (this.#enlargeFor(event, table) || act?.()),
      };
    };
    const columnName = (name, column) =>
      el(
        "span",
        {
          class: { open: table.mayMove && taps.columns.has(column), last: last.column === column },
        },
        name,
      );
    const isLarge = Math.max(rows, columns) > LARGE;
    return el(
      "div.basic-grid",
      {
        class: { large: isLarge, enlarged: this.#isEnlarged, mine: table.mayMove },
        style: {
          "--rows": rows,
          "--columns": columns,
          "--name": Math.max(...rowNames.map((name) => name.length)),
        },
        onkeydown: ({ key }) => key === "Escape" && this.#hold(table, null),
      },
      el(
        "div.window",
        el(
          "div.frame",
          el("div.column-names", { "aria-hidden": true }, columnNames.map(columnName)),
          el(
            "div.row-names",
            { "aria-hidden": true },
            rowNames.map((name) => el("span", name)),
          ),
          cellGrid({ label: _("Board"), rows, columns, cell }),
        ),
      ),
      isLarge &&
        button(
          this.#isEnlarged ? _("Show the whole board") : _("Enlarge the board"),
          () => this.#enlarge(table, !this.#isEnlarged),
          ".small",
        ),
    );
  }

  /** What a tap on a cell would do now. */
  #offer(table, { cells, columns, pairs }, index, column) {
    const held = this.heldIn(table);
    const playing = (look, move) => ({
      look,
      words: _("possible move"),
      act: () => this.#play(table, move),
    });
    const letGo = { act: () => this.#hold(table, null) };
    if (pairs.get(held)?.has(index)) return playing("target", pairs.get(held).get(index));
    // A cell that is a move by itself and also the start of others is played by a second tap.
    if (index === held) return cells.has(index) ? playing("target", cells.get(index)) : letGo;
    if (pairs.has(index))
      return { look: "source", words: _("can be moved"), act: () => this.#hold(table, index) };
    if (held !== null) return letGo;
    if (cells.has(index)) return playing("target", cells.get(index));
    return columns.has(column) ? playing("column", columns.get(column)) : {};
  }

  /** A page that has just opened has no earlier grid, so it goes by the last move's name. */
  #noteChanges(texts, { cell, from, to }) {
    const changed = [...texts.keys()].filter((index) => texts[index] !== this.#seen?.[index]);
    if (this.#seen?.length !== texts.length) this.#changed = new Set([cell, from, to]);
    else if (changed.length) this.#changed = new Set(changed);
    this.#seen = texts;
  }

  /** A finger cannot choose between tiny cells, so its first tap only enlarges them. */
  #enlargeFor({ currentTarget: cell, detail }, table) {
    const isFinger = detail > 0 && matchMedia("(pointer: coarse)").matches;
    if (!isFinger || !cell.closest(".large") || cell.offsetWidth >= SMALLEST_TAP) return false;
    this.#enlarge(table, true);
    const frame = cell.closest(".window");
    const [inner, outer] = [cell, frame].map((node) => node.getBoundingClientRect());
    frame.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
    return true;
  }

  #enlarge(table, isEnlarged) {
    this.#isEnlarged = isEnlarged;
    table.redraw();
  }

  #hold(table, cell) {
    this.#held = cell === null ? null : { cell, moveCount: table.match.moveCount };
    table.redraw();
  }

  #play(table, move) {
    this.#held = null;
    table.play(move);
  }
}
