// The place of the board: a game's own, or else the basic one. Both are handed the same `table`.

import * as basic from "../basic/board.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { reloadPage } from "../ui/leaving.js";
import { _ } from "../ui/text.js";

export class Surface {
  #element = newElement();
  #live;

  constructor({ live, replay, play, redraw }) {
    this.#live = live;
    // Boards that others wrote rely on these names. docs/web-client.md describes each.
    const table = { play, redraw, nameOf: (seat) => live.nameOf(seat) };
    for (const name of ["match", "moves", "review", "sending", "mayMove", "isMyTurn", "isOver"]) {
      Object.defineProperty(table, name, { get: () => live[name], enumerable: true });
    }
    Object.defineProperty(table, "step", { get: () => replay.step, enumerable: true });
    this.table = Object.freeze(table);
  }

  /** For the page to put in place, before `draw`. */
  parts() {
    const failure = h(
      "div.card.row.spread.failure",
      { role: "alert" },
      h("p", _("This game's own board is not working, so here is a basic one.")),
      button(_("Try again"), reloadPage, ".small"),
    );
    return [this.#board.hasFailed && failure, this.#element];
  }

  draw() {
    const own = this.#board.get("draw");
    if (!own) return basic.draw(this.#element, this.table);
    const attempt = async () => own(this.#element, this.table);
    attempt().catch((error) => {
      if (this.#board.hasFailed) return;
      this.#board.giveUp(error);
      this.#element = newElement();
      this.table.redraw();
    });
  }

  /** What the status says to a seat that is still in. */
  prompt() {
    const words = (prompt) => {
      const { headline, hint, warning, isMidMove } = prompt(this.table) ?? {};
      const text = (value) => (value ? String(value) : "");
      return { headline: text(headline), hint: text(hint), warning: text(warning), isMidMove };
    };
    if (!this.#board.get("draw")) return words(basic.prompt);
    return this.#board.ask("prompt", words) ?? { hint: "" };
  }

  get #board() {
    return this.#live.game.board;
  }
}

const newElement = () => Object.assign(document.createElement("div"), { className: "surface" });
