// One match, kept up to date from its stream and from the answers to the viewer's own requests.

import { pause } from "../api/connection.js";
import { ERROR, mutate, newKey, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { GAMES, ofEachGame } from "../games.js";

const DAY = 86_400;
const MOVES = "number seat notation shot { cell result ship }";
const MATCH = `
  id game status version mySeat toMove moveCount serverTime legalMoves inviteCode isPrivate isRated
  canAbort drawOffers rematchOffers rematchOffersExpireAt rematchId tournamentId
  outcome { reason winner }
  clock { perMoveSeconds initialSeconds incrementSeconds }
  seats {
    index out outReason deadline remainingSeconds points commitment secret
    player { id name isBot }
    ratingChange { before after }
  }
  rules { ${ofEachGame("rules")} }
  view { ${ofEachGame("view")} }`;
const MATCH_AND_MOVES = `${MATCH} moves(afterMove: $after) { ${MOVES} }`;

export class LiveMatch {
  match = null;
  moves = [];
  /** What the review says of each move, by number. Null until it has been written. */
  review = null;
  /** The viewer's move, as `{ key, notation }`, until it is refused or comes back by either way. */
  sending = null;
  #clockError = 0;
  #lapsing;

  /** `changed` is given the match as it was before, and the moves that are new. */
  constructor(id, changed) {
    this.id = id;
    this.changed = changed;
  }

  get game() {
    return GAMES[this.match.game];
  }

  get isOver() {
    return this.match.outcome !== null;
  }

  get isMyTurn() {
    return this.match.toMove.includes(this.match.mySeat);
  }

  get mayMove() {
    return this.isMyTurn && !this.sending;
  }

  nameOf(seat) {
    return this.match.seats[seat].player.name;
  }

  /** By the server's clock, whatever this device thinks the time is. */
  secondsLeft({ deadline, remainingSeconds }) {
    if (!deadline) return remainingSeconds;
    return Math.max(0, (Date.parse(deadline) - Date.now() + this.#clockError) / 1000);
  }

  /** False if there is no such match, or the viewer may not see it. */
  async read() {
    const match = await this.#fetch();
    if (match) this.#take(match, match.moves);
    return match !== null;
  }

  follow(refused) {
    subscribe({
      query: `subscription ($id: ID!, $after: Int!) {
        matchUpdates(matchId: $id, afterMove: $after) { match { ${MATCH} } moves { ${MOVES} } }
      }`,
      variables: () => this.#cursor(),
      next: ({ match, moves }) => this.#take(match, moves),
      read: async () => {
        const match = await this.#fetch();
        return match && { match, moves: match.moves };
      },
      refused,
    });
  }

  async readReview() {
    for (let wait = 300; !this.review; wait = Math.min(wait * 1.5, 10_000)) {
      const { match } = await query(
        `query ($id: ID!) { match(id: $id) { review { ready moves { ${ofEachGame("review")} } } } }`,
        { id: this.id },
      );
      const { ready, moves } = match.review;
      if (ready) this.review = new Map(moves.map((note) => [note.number, note]));
      else await pause(wait);
    }
    this.changed(this.match, []);
  }

  /** The key makes a resend harmless, and the number keeps a late move out of a new position. */
  async play(notation) {
    const key = newKey();
    this.#setSending({ key, notation });
    try {
      const { match } = await mutate(
        `mutation ($id: ID!, $after: Int!, $move: MoveInput!, $key: String, $number: Int) {
          play(matchId: $id, move: $move, key: $key, moveNumber: $number) {
            match { ${MATCH_AND_MOVES} } ${ERROR}
          }
        }`,
        { ...this.#cursor(), move: { notation }, key, number: this.match.moveCount + 1 },
      );
      this.#take(match, match.moves);
    } finally {
      if (this.sending?.key === key) this.#setSending(null);
    }
  }

  /** Calls `resign`, or another mutation that takes only a match. */
  async act(mutation) {
    const { match } = await mutate(
      `mutation ($id: ID!, $after: Int!) {
        ${mutation}(matchId: $id) { match { ${MATCH_AND_MOVES} } ${ERROR} }
      }`,
      this.#cursor(),
    );
    if (match) this.#take(match, match.moves);
  }

  async #fetch() {
    const { match } = await query(
      `query ($id: ID!, $after: Int!) { match(id: $id) { ${MATCH_AND_MOVES} } }`,
      this.#cursor(),
    );
    return match;
  }

  #cursor() {
    return { id: this.id, after: this.moves.length };
  }

  #setSending(move) {
    this.sending = move;
    this.changed(this.match, []);
  }

  /** An answer and the stream bring the same news, in either order. */
  #take(match, moves) {
    const before = this.match;
    if (before && match.version < before.version) return;
    const fresh = moves.filter((move) => move.number > this.moves.length);
    this.moves.push(...fresh);
    if (fresh.some((move) => move.seat === match.mySeat)) this.sending = null;
    this.match = match;
    this.#clockError = Date.now() - Date.parse(match.serverTime);
    this.#readWhenOffersLapse();
    this.changed(before, fresh);
  }

  /** No stream tells of that. */
  #readWhenOffersLapse() {
    clearTimeout(this.#lapsing);
    const deadline = this.match.rematchOffersExpireAt;
    if (!deadline) return;
    const seconds = Math.min(this.secondsLeft({ deadline }) + 1, DAY);
    this.#lapsing = setTimeout(() => this.read(), seconds * 1000);
  }
}
