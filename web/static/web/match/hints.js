// Asking the server's bot what it would play, in a match against bots alone.

import { ERROR, mutate } from "../api/http.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { speak } from "../ui/notices.js";
import { _ } from "../ui/text.js";

const ASK = `mutation ($id: ID!) { askForHint(matchId: $id) { hint { notation moveNumber } ${ERROR} } }`;

const FIRST_HINT = {
  question: _("Take a hint?"),
  consequence: _("A match with hints counts in no statistics."),
  verb: _("Show a hint"),
  look: ".primary",
};

export class Hints {
  #hint = null;

  constructor(live, { play, redraw }) {
    Object.assign(this, { live, play, redraw });
  }

  /** One button that changes its job, so that the keyboard keeps its place. */
  row() {
    const { match, mayMove } = this.live;
    if (!match.offersHints) return null;
    const hint = mayMove && this.#hint?.moveNumber === match.moveCount + 1 && this.#hint;
    const press = () => {
      if (!mayMove) return;
      if (hint) return this.play(hint.notation);
      return match.hasHints ? this.#ask() : confirmFirst(FIRST_HINT, () => this.#ask());
    };
    const label = hint ? _("Play it") : _("Hint");
    return h(
      "div.hint.row.unbroken",
      button([icon("bulb"), label], press, ".small", { "aria-disabled": !mayMove }),
      hint && h("p", this.#inWords(hint)),
    );
  }

  async #ask() {
    this.#hint = (await mutate(ASK, { id: this.live.id })).hint;
    speak(this.#inWords(this.#hint));
    this.redraw();
  }

  #inWords({ notation }) {
    const move = this.live.game.board.ask("tellHint", (tell) => tell(notation)) ?? notation;
    return _("The bot would play: {move}", { move });
  }
}
