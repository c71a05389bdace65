// Kod's board and supply. Choosing a ball lights up where `legalMoves` lets it go.

import { allCells, at, board } from "../ui/board.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { _, listed } from "../ui/text.js";
import { cards } from "./cards.js";
import { ball, loneBall, ring, spot, tile, tray } from "./pieces.js";
import { LETTERS, positionAfter, positionAt, readMove, SIZE } from "./position.js";
import { COLORS } from "./words.js";

export class Table {
  /** `{ color }` for a ball of the supply, and `{ color, cell }` for one on the board. */
  #held = null;
  #isClaiming = false;
  /** Both of those last for one turn. */
  #turn = null;

  constructor({ live, play, redraw }) {
    Object.assign(this, { live, play, redraw });
  }

  /** A ball is in hand, so the hint matters more than other news. */
  get isMidMove() {
    return this.#held !== null;
  }

  warning() {
    this.#startTurn();
    return this.#isClaiming ? _("If this move does not make your code, you are out.") : null;
  }

  hint() {
    this.#startTurn();
    const { live } = this;
    if (!live.isMyTurn) return _("Plan your next move.");
    if (this.#mustPass) return _("No move is legal, so you must pass.");
    if (!this.#held) {
      return live.match.rules.mustClaim
        ? _("Choose a ball. To win, claim first.")
        : _("Choose a ball, from the supply or on the board.");
    }
    if (live.match.view.banned.includes(this.#held.color))
      return _("That colour is banned this turn.");
    if (!this.#targets().size) return _("That ball has nowhere to go.");
    return this.#held.cell
      ? _("Choose where to slide it.")
      : _("Place it on a lit cell, or swap it for a ringed ball.");
  }

  draw(step) {
    this.#startTurn();
    const pending = this.#pending;
    const position = pending ? positionAfter(pending, this.live) : positionAt(step, this.live);
    const [mine, others] = cards(this.live, this.redraw);
    return h(
      "div.kod-table",
      { onkeydown: (event) => event.key === "Escape" && this.#hold(null) },
      this.#board(position, step),
      h("div.beside", this.#supply(position), mine, this.#controls(), others),
    );
  }

  /** The move on its way, if it is one that the server will take. */
  get #pending() {
    const notation = this.live.sending?.notation.replace("!", "");
    return this.live.match.legalMoves.includes(notation) ? notation : null;
  }

  get #mustPass() {
    return this.live.match.legalMoves.includes("pass");
  }

  #startTurn() {
    const turn = this.live.isMyTurn ? this.live.match.moveCount : null;
    if (turn !== this.#turn) [this.#turn, this.#held, this.#isClaiming] = [turn, null, false];
  }

  #targets() {
    const held = this.#held;
    const uses = ({ from, color }) => (held.cell ? from === held.cell : color === held.color);
    const moves = held ? this.live.match.legalMoves.map(readMove).filter(uses) : [];
    return new Set(moves.map(({ to }) => to));
  }

  #board({ balls, banned, winningCells }, step) {
    const { live } = this;
    const pending = this.#pending && readMove(this.#pending).to;
    const targets = pending ? new Set() : this.#targets();
    const winning = winningCells ?? [];
    const last = live.moves[(step ?? live.moves.length) - 1];
    const { from, to } = readMove((live.sending ?? last)?.notation ?? "pass");
    const isBanned = (cell) => banned.includes(balls.get(cell));
    const drawBall = (cell) =>
      balls.has(cell) && at(cell, ball(balls.get(cell), { isBanned: isBanned(cell) }));
    return board({
      label: _("Board"),
      size: SIZE,
      shapes: [
        tray(SIZE, SIZE),
        h(
          "g",
          [from, to].filter(Boolean).map((cell) => tile(cell, "last")),
        ),
        h(
          "g",
          winning.map((cell) => tile(cell, "winning")),
        ),
        h("g", allCells(SIZE).map(drawBall)),
        h(
          "g",
          [...targets].map((cell) => (balls.has(cell) ? ring(cell, "swap") : spot(cell))),
        ),
        pending ? ring(pending, "pending") : this.#held?.cell && ring(this.#held.cell, "held"),
      ],
      cell: (cell) => ({
        says: [
          COLORS[balls.get(cell)],
          isBanned(cell) && _("banned"),
          targets.has(cell) && _("possible move"),
          cell === pending && _("being sent"),
          winning.includes(cell) && _("winning code"),
        ],
        class: { open: live.mayMove && (targets.has(cell) || balls.has(cell)) },
        "aria-selected": this.#held?.cell === cell,
        onclick: live.mayMove && (() => this.#tap(cell, balls.get(cell), targets)),
      }),
    });
  }

  /** An empty cell that is not lit is sent too, so that the referee says what is wrong with it. */
  #tap(cell, color, targets) {
    const held = this.#held;
    if (targets.has(cell) && color) this.#send(`${cell}=${LETTERS[held.color]}`);
    else if (color) this.#hold(held?.cell === cell ? null : { color, cell });
    else if (held)
      this.#send(held.cell ? `${held.cell}-${cell}` : `${LETTERS[held.color]}@${cell}`);
  }

  #supply({ supply, banned }) {
    const pile = ({ color, count }) => {
      const isBanned = banned.includes(color);
      const isHeld = this.#held?.color === color && !this.#held.cell && !this.#pending;
      const words = [
        _("{color}, {count} left", { color: COLORS[color], count }),
        isBanned && _("banned"),
      ];
      return h(
        "button.pile",
        {
          class: { spent: isBanned || !count },
          "aria-label": words.filter(Boolean).join(", "),
          "aria-pressed": isHeld,
          "aria-disabled": !this.live.mayMove,
          onclick: this.live.mayMove && (() => this.#hold(isHeld ? null : { color })),
        },
        loneBall(color, { isBanned }),
        count,
      );
    };
    const ban = _("Banned now: {colors}", { colors: listed(banned.map((color) => COLORS[color])) });
    return h(
      "section.card.supply",
      h("div.caption", h("h2", _("Supply")), h("p.muted", banned.length > 0 && ban)),
      h("div.piles", supply.map(pile)),
    );
  }

  #controls() {
    const { isOver, mayMove, match } = this.live;
    if (isOver || match.mySeat === null || match.seats[match.mySeat].out) return null;
    if (this.#mustPass) return button(_("Pass"), () => this.play("pass"), ".primary");
    const toggle = () => {
      this.#isClaiming = !this.#isClaiming;
      this.redraw();
    };
    const props = { "aria-pressed": this.#isClaiming, disabled: !mayMove };
    return button(_("Claim with this move"), toggle, ".claim", props);
  }

  #hold(held) {
    this.#held = held;
    this.redraw();
  }

  #send(notation) {
    this.play(this.#isClaiming ? `${notation}!` : notation);
  }
}
