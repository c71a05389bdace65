// The viewer's other matches in which it is their turn, as a clock may be running there.

import { subscribe } from "../api/socket.js";
import { h, render } from "../ui/dom.js";
import { iconButton } from "../ui/forms.js";
import { matchPath } from "../ui/links.js";
import { _ } from "../ui/text.js";

const UPDATES = `subscription {
  myMatchUpdates { caughtUp match { id version status mySeat toMove tournamentId } }
}`;

export class Elsewhere {
  #waiting = new Map();
  #dismissed = new Set();

  constructor(live, redraw) {
    Object.assign(this, { live, redraw });
  }

  /** The next to play: of the same tournament as the match on show, or like it of none. */
  get nextMatchId() {
    return this.#find(({ tournamentId }) => tournamentId === this.live.match.tournamentId);
  }

  follow() {
    subscribe({
      query: UPDATES,
      variables: () => {
        this.#waiting.clear(); // each connection opens with them all
        return {};
      },
      next: ({ match }) => this.#take(match),
    });
  }

  /** A tournament's game starts unasked, and whoever stays away forfeits it. */
  summon() {
    const id = this.#find((match) => match.tournamentId && !this.#dismissed.has(match.id));
    const dismiss = () => {
      this.#dismissed.add(id);
      this.summon();
    };
    const link = h("a", { href: matchPath(id) }, _("Your turn in a tournament game"));
    const notice = id && h("div.notice.summons", link, iconButton("close", _("Close"), dismiss));
    render(document.querySelector("#summons"), notice);
  }

  #find(isWanted) {
    return [...this.#waiting.values()].find(isWanted)?.id;
  }

  #take(match) {
    const { live } = this;
    // The match's own stream ends with it, so a rematch offer comes this way.
    if (!match) {
      if (live.isOver) live.read();
    } else if (match.id === live.match.id) {
      if (match.status !== "ACTIVE" && match.version > live.match.version) live.read();
      return;
    } else if (match.toMove.includes(match.mySeat)) this.#waiting.set(match.id, match);
    else this.#waiting.delete(match.id);
    this.redraw();
  }
}
