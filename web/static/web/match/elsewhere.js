// What the page of one match takes from the stream of all the viewer's matches.

import { isMyTurn, matchesInPlay, onMyMatchChange } from "../summons/my-matches.js";

export class Elsewhere {
  constructor(live, redraw) {
    Object.assign(this, { live, redraw });
  }

  /** The next to play: of the same tournament as the match on show, or like it of none. */
  get nextMatchId() {
    const shown = this.live.match;
    const isNext = ({ id, tournamentId }) => id !== shown.id && tournamentId === shown.tournamentId;
    return matchesInPlay().filter(isMyTurn).find(isNext)?.id;
  }

  follow() {
    onMyMatchChange((match) => this.#take(match));
    this.#take(null); // the stream may have caught up already
  }

  #take(match) {
    const { live } = this;
    // The match's own stream ends with it, so a rematch offer comes this way. So does all
    // that a hidden tab learns.
    if (!match && (live.isOver || !live.isFollowed)) live.read();
    if (match?.id !== live.match.id) this.redraw();
    else if (match.version <= live.match.version) return;
    else if (match.status !== "ACTIVE" || !live.isFollowed) live.read();
  }
}
