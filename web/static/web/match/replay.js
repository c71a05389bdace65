// Steps through a finished match, with what its review says of each move.

import { h } from "../ui/dom.js";
import { iconButton } from "../ui/forms.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _ } from "../ui/text.js";
import { showReplay } from "./in-view.js";
import { tell } from "./moves.js";

export class Replay {
  /** How many moves are shown, or null for the match as it stands. */
  step = null;

  constructor(live, redraw) {
    this.live = live;
    this.redraw = redraw;
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** The API gives only the last position, so it takes a board that can work out the others. */
  get isPossible() {
    const { match, moves, game } = this.live;
    return Boolean(match?.outcome && moves.length && game.board.get("canReplay"));
  }

  /** One step past the last move is the final position, with no review drawn over it. */
  goTo(step) {
    this.step = step > this.live.moves.length ? null : Math.max(0, step);
    this.redraw();
    showReplay();
  }

  get #end() {
    return this.live.moves.length + 1;
  }

  get #position() {
    return this.step ?? this.#end;
  }

  controls() {
    const control = (name, label, step) =>
      iconButton(name, label, () => this.goTo(step), {
        "aria-disabled": Math.max(0, Math.min(step, this.#end)) === this.#position,
      });
    return h(
      "section.card.replay",
      { "aria-label": _("Replay") },
      h(
        "div.row.even.unbroken",
        control("first", _("Start"), 0),
        control("back", _("Previous move"), this.#position - 1),
        control("forward", _("Next move"), this.#position + 1),
        control("last", _("End"), this.#end),
      ),
      h("p", { role: "status" }, this.#commentary()),
    );
  }

  summary() {
    const { review, match, game } = this.live;
    if (review?.size === 0) return null;
    const line = ({ index, player }) => {
      const notes = [...review.values()].filter((note) => note.seat === index);
      const words = notes.length > 0 && game.board.ask("review", (own) => own.sumUp(notes));
      return words && h("li", withNames(nameInLine(player)), h("span.muted", words));
    };
    return h(
      "section.card.findings",
      h("h2", _("Review")),
      review ? h("ul", match.seats.map(line)) : h("p.muted", _("The review is being written…")),
    );
  }

  #commentary() {
    const { moves, review, game } = this.live;
    if (this.step === null) {
      return h(
        "span.muted",
        this.live.hasReview
          ? _("Step through the match to see its review.")
          : _("Step through the match."),
      );
    }
    if (this.step === 0) return h("span.muted", _("Before the first move."));
    const move = moves[this.step - 1];
    const note = review?.get(move.number);
    return [
      h(
        "strong",
        `${move.number}. `,
        withNames(this.live.nameOf(move.seat)),
        `: ${tell(this.live, move)}`,
      ),
      " ",
      h("span.muted", note && game.board.ask("review", (own) => own.remark(note))),
    ];
  }

  #press(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.target.closest("dialog");
    if (step && !isTaken && this.isPossible) this.goTo(this.#position + step);
  }
}
