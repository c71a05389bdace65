// One match, kept up to date from its stream and from the answers to the viewer's own requests.

import { isOnline, onConnectionChange, pause } from "../api/connection.js";
import { ERROR, mutate, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { Refusal } from "../api/refusal.js";
import { gameOf, readGames, RULES } from "../games/catalogue.js";
import { attempt } from "../ui/notices.js";
import { nameInLine } from "../ui/players.js";

const DAY = 86_400;
/** Most moves are answered before it is worth saying that they wait. */
const LATE_AFTER = 700;
/** A glance at another tab is no absence. */
const AWAY_AFTER = 5000;
const OUT_OF_DATE = ["STALE", "NOT_YOUR_TURN", "WRONG_STATE"];
/** How a move reads while it is secret. */
export const HIDDEN = "?";

/** What to select of a match and of its moves, with what the game's board asks for. */
function selections({ view, move = "", review } = {}) {
  const moves = `number seat notation answer ${move}`;
  const match = `
    id game status version mySeat toMove moveCount serverTime legalMoves inviteCode isPrivate isRated
    canAbort abortedBy tournamentId drawOffers drawDeclinedBy drawOfferedBy seed seedCommitment
    rematchOffers rematchDeclinedBy rematchOfferedBy rematchOffersExpireAt rematchId
    offersHints hasHints endedAt
    outcome { reason winner }
    clock { perMoveSeconds initialSeconds incrementSeconds isLive }
    seats {
      index isConnected out outReason deadline remainingSeconds points result score commitment secret
      player { id name isBot botLevel isGuest isDeleted }
      ratingChange { before after }
    }
    ${RULES}
    view { ${view ?? "... on BasicView { text caption grid rowNames columnNames data }"} }`;
  return {
    match,
    moves,
    both: `${match} moves(afterMove: $after) { ${moves} }`,
    review: review ?? "... on BasicReview { data }",
  };
}

export class LiveMatch {
  game = null;
  match = null;
  moves = [];
  /** What the review says of each move, by number. Null until it has been written. */
  review = null;
  /** The viewer's move, as `{ notation, isLate }`, until it is refused or comes back by either way. */
  sending = null;
  /** Offers that stood a moment ago have gone, though nobody answered them. */
  haveOffersLapsed = false;
  /** By seat. It has no version, so only the stream, which keeps its order, changes it. */
  connected = [];
  #select;
  #stopFollowing = null;
  #clockError = 0;
  /** When the server fell silent. It gives an outage back, so clocks are not counted past it. */
  #stoppedAt = null;
  /** The version at which moves were last read again. */
  #revealedAt = 0;
  #lapsing;
  #checking;

  /** `changed` is given the match as it was before, and the moves that are new or revealed. */
  constructor(id, changed) {
    this.id = id;
    this.changed = changed;
    onConnectionChange(() => this.#noteConnection());
  }

  get hasReview() {
    return this.game.hasReview && Boolean(this.game.board.get("review"));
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

  get isPlaying() {
    const { mySeat, seats } = this.match;
    return !this.isOver && mySeat !== null && !seats[mySeat].out;
  }

  /** For a line of plain text, or for `withNames`. */
  nameOf(seat) {
    return nameInLine(this.match.seats[seat].player);
  }

  /** By the server's clock, whatever this device thinks the time is. It can be below zero. */
  secondsLeft({ deadline, remainingSeconds }) {
    if (!deadline) return remainingSeconds;
    return (Date.parse(deadline) - (this.#stoppedAt ?? Date.now()) + this.#clockError) / 1000;
  }

  /** Reads it for the first time. False if there is no such match, or the viewer may not see it. */
  async open() {
    const [{ match }] = await Promise.all([
      query("query ($id: ID!) { match(id: $id) { game } }", { id: this.id }),
      readGames(),
    ]);
    if (!match) return false;
    const { board } = (this.game = gameOf(match.game));
    await board.load();
    this.#select = selections(board.get("fields"));
    try {
      return await this.read();
    } catch (error) {
      if (!(error instanceof Refusal) || error.isPassing || !board.get("fields")) throw error;
      board.giveUp(error); // it asks for what the schema does not have
      this.#select = selections();
      return this.read();
    }
  }

  async read() {
    const match = await this.#fetch();
    if (match) this.#take(match, match.moves);
    return match !== null;
  }

  get isFollowed() {
    return this.#stopFollowing !== null;
  }

  /** A player's hidden tab lets go of the stream, so that they count as away and get push. */
  follow(refused) {
    let leaving;
    const leave = () => {
      if (!this.isPlaying) return (leaving = this.isOver ? null : setTimeout(leave, AWAY_AFTER));
      this.#stopFollowing();
      this.#stopFollowing = null;
      attempt(() => this.read()); // what the stream had yet to bring
    };
    const adapt = () => {
      clearTimeout(leaving);
      if (!this.isFollowed && !this.isOver) this.#stopFollowing = this.#subscribe(refused);
      if (document.hidden && this.isFollowed) leaving = setTimeout(leave, AWAY_AFTER);
    };
    document.addEventListener("visibilitychange", adapt);
    adapt();
  }

  #subscribe(refused) {
    return subscribe({
      query: `subscription ($id: ID!, $after: Int!) {
        matchUpdates(matchId: $id, afterMove: $after) {
          match { ${this.#select.match} } moves { ${this.#select.moves} }
        }
      }`,
      variables: () => this.#cursor(),
      next: ({ match, moves }) => {
        this.connected = match.seats.map((seat) => seat.isConnected);
        this.#take(match, moves);
      },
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
        `query ($id: ID!) { match(id: $id) { review { ready moves { ${this.#select.review} } } } }`,
        { id: this.id },
      );
      const { ready, moves } = match.review;
      const notes = moves.map((note) => note.data ?? note);
      if (ready) this.review = new Map(notes.map((note) => [note.number, note]));
      else await pause(wait);
    }
    this.changed(this.match, []);
  }

  /** The key makes a resend harmless, and the number keeps a late move out of a new position. */
  async play(notation) {
    const move = { notation, isLate: !isOnline() };
    this.#setSending(move);
    const late = setTimeout(() => {
      move.isLate = true;
      this.changed(this.match, []);
    }, LATE_AFTER);
    try {
      await this.#change(
        `mutation ($id: ID!, $after: Int!, $move: MoveInput!, $key: String, $number: Int) {
          play(matchId: $id, move: $move, key: $key, moveNumber: $number) {
            match { ${this.#select.both} } ${ERROR}
          }
        }`,
        { move: { notation }, number: this.match.moveCount + 1 },
      );
    } finally {
      clearTimeout(late);
      if (this.sending === move) this.#setSending(null);
    }
  }

  /** Calls `resign`, or another mutation that takes only a match. */
  act(mutation) {
    return this.#change(
      `mutation ($id: ID!, $after: Int!) {
        ${mutation}(matchId: $id) { match { ${this.#select.both} } ${ERROR} }
      }`,
    );
  }

  addBot(level) {
    return this.#change(
      `mutation ($id: ID!, $after: Int!, $level: BotLevel!, $key: String) {
        addBot(matchId: $id, level: $level, key: $key) { match { ${this.#select.both} } ${ERROR} }
      }`,
      { level },
    );
  }

  async #change(mutation, variables = {}) {
    try {
      const all = { ...this.#cursor(), ...variables };
      const { match } = await mutate(mutation, all, { doneIf: ["WRONG_STATE"] });
      if (match) this.#take(match, match.moves);
      else await this.read();
    } catch (error) {
      // The player acted on what the page showed, so that may be out of date.
      if (error instanceof Refusal && OUT_OF_DATE.includes(error.code)) await this.read();
      throw error;
    }
  }

  async #fetch() {
    const { match } = await query(
      `query ($id: ID!, $after: Int!) { match(id: $id) { ${this.#select.both} } }`,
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

  /** An answer and the stream bring the same changes, in either order. */
  #take(match, moves) {
    const before = this.match;
    if (before && match.version < before.version) return;
    if (before && match.version > before.version) this.#readRevealed(match);
    const fresh = moves.filter((move) => move.number > this.moves.length);
    this.moves.push(...fresh);
    if (fresh.some((move) => move.seat === match.mySeat)) this.sending = null;
    if (before) this.#noteLapse(before, match);
    this.match = { ...match, rules: match.rules.values };
    this.#stoppedAt = isOnline() ? null : Date.now();
    this.#clockError = Date.now() - Date.parse(match.serverTime);
    this.#readWhenOffersLapse();
    this.#checkSoon();
    this.changed(before, fresh);
  }

  /** A stream sends each move once, but any change may reveal one, and the end reveals all. */
  #readRevealed({ outcome }) {
    const mayChange = ({ notation }) => notation === HIDDEN || (outcome && !this.isOver);
    const after = this.moves.findIndex(mayChange);
    if (after < 0) return;
    const read = async () => {
      const { match } = await query(
        `query ($id: ID!, $after: Int!) {
          match(id: $id) { version moves(afterMove: $after) { ${this.#select.moves} } }
        }`,
        { id: this.id, after },
      );
      if (!match || match.version < this.#revealedAt) return;
      this.#revealedAt = match.version;
      const isNew = ({ number, notation }) =>
        notation !== (this.moves[number - 1]?.notation ?? notation);
      const revealed = match.moves.filter(isNew);
      for (const move of revealed) this.moves[move.number - 1] = move;
      // The end may reveal hundreds, which nobody wants read aloud.
      if (revealed.length) this.changed(this.match, revealed.slice(-this.match.seats.length));
    };
    attempt(read, () => {});
  }

  #noteLapse(before, match) {
    const offers = (of) => (match.outcome ? of.rematchOffers : of.drawOffers);
    const declinedBy = match.outcome ? match.rematchDeclinedBy : match.drawDeclinedBy;
    const isQuiet = !offers(match).length && declinedBy === null && !match.rematchId;
    const isSameTurn = before.moveCount === match.moveCount && before.status === match.status;
    this.haveOffersLapsed =
      isQuiet && (offers(before).length > 0 || (this.haveOffersLapsed && isSameTurn));
  }

  #noteConnection() {
    if (!this.match || this.isOver) return;
    if (isOnline()) attempt(() => this.read());
    else this.#stoppedAt ??= Date.now();
    if (this.sending) this.sending.isLate = true;
    this.changed(this.match, []);
  }

  /** A stream stays open and quiet while the database is away. Only a request finds that out. */
  #checkSoon() {
    clearTimeout(this.#checking);
    const { clock, seats, status } = this.match;
    if (status !== "ACTIVE" || !clock.isLive || !this.isPlaying) return;
    const left = seats.filter((seat) => seat.deadline).map((seat) => this.secondsLeft(seat));
    const seconds = Math.max(5, Math.min(30, ...left.map((each) => each / 4)));
    this.#checking = setTimeout(async () => {
      const ask = () => query("query ($id: ID!) { match(id: $id) { id } }", { id: this.id });
      await attempt(ask, () => {});
      this.#checkSoon();
    }, seconds * 1000);
  }

  /** No stream tells of that. */
  #readWhenOffersLapse() {
    clearTimeout(this.#lapsing);
    const deadline = this.match.rematchOffersExpireAt;
    if (!deadline) return;
    const seconds = Math.min(Math.max(0, this.secondsLeft({ deadline })) + 1, DAY);
    this.#lapsing = setTimeout(() => this.read(), seconds * 1000);
  }
}
