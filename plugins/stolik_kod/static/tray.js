// Kod's board and supply. Choosing a ball lights up where `legalMoves` lets it go.

import { _, allCells, at, button, el, listed, squareBoard } from "/static/web/kit.js";
import { cards } from "./cards.js";
import { ball, loneBall, ring, spot, tile, tray } from "./pieces.js";
import { LETTERS, positionAfter, positionAt, readMove, SIZE } from "./position.js";
import { COLORS } from "./words.js";

export class Tray {
  /** `{ color }` for a ball of the supply, and `{ color, cell }` for one on the board. */
  #held = null;
  #isClaiming = false;
  /** Both of those last for one turn. */
  #turn = null;

  constructor(table) {
    this.table = table;
  }

  /** A ball is in hand, so the hint matters more than an offer of a draw. */
  get isMidMove() {
    return this.#held !== null;
  }

  warning() {
    this.#startTurn();
    return this.#isClaiming ? _("If this move does not make your code, you are out.") : null;
  }

  hint() {
    this.#startTurn();
    const { table } = this;
    if (!table.isMyTurn) return _("Plan your next move.");
    if (this.#mustPass) return _("No move is legal, so you must pass.");
    if (!this.#held) {
      return table.match.rules.mustClaim
        ? _("Choose a ball. To win, claim first.")
        : _("Choose a ball, from the supply or on the board.");
    }
    if (table.match.view.banned.includes(this.#held.color))
      return _("That colour is banned this turn.");
    if (!this.#targets().size) return _("That ball has nowhere to go.");
    return this.#held.cell
      ? _("Choose where to slide it.")
      : _("Place it on a lit cell, or swap it for a ringed ball.");
  }

  draw(step) {
    this.#startTurn();
    const pending = this.#pending;
    const position = pending ? positionAfter(pending, this.table) : positionAt(step, this.table);
    const [mine, others] = cards(this.table);
    return el(
      "div.kod-table",
      { onkeydown: (event) => event.key === "Escape" && this.#hold(null) },
      this.#board(position, step),
      el("div.beside", this.#supply(position), mine, this.#controls(), others),
    );
  }

  /** The move on its way, if it is one that the server will take. */
  get #pending() {
    const notation = this.table.sending?.notation.replace("!", "");
    return this.table.match.legalMoves.includes(notation) ? notation : null;
  }

  get #mustPass() {
    return this.table.match.legalMoves.includes("pass");
  }

  #startTurn() {
    const turn = this.table.isMyTurn ? this.table.match.moveCount : null;
    if (turn !== this.#turn) [this.#turn, this.#held, this.#isClaiming] = [turn, null, false];
  }

  #targets() {
    const held = this.#held;
    const uses = ({ from, color }) => (held.cell ? from === held.cell : color === held.color);
    const moves = held ? this.table.match.legalMoves.map(readMove).filter(uses) : [];
    return new Set(moves.map(({ to }) => to));
  }

  #board({ balls, banned, winningCells }, step) {
    const { table } = this;
    const pending = this.#pending && readMove(this.#pending).to;
    const targets = pending ? new Set() : this.#targets();
    const winning = winningCells ?? [];
    const last = table.moves[(step ?? table.moves.length) - 1];
    const { from, to } = readMove((table.sending ?? last)?.notation ?? "pass");
    const isBanned = (cell) => banned.includes(balls.get(cell));
    const drawBall = (cell) =>
      balls.has(cell) && at(cell, ball(balls.get(cell), { isBanned: isBanned(cell) }));
    return squareBoard({
      label: _("Board"),
      size: SIZE,
      shapes: [
        tray(SIZE, SIZE),
        el(
          "g",
          [from, to].filter(Boolean).map((cell) => tile(cell, "last")),
        ),
        el(
          "g",
          winning.map((cell) => tile(cell, "winning")),
        ),
        el("g", allCells(SIZE).map(drawBall)),
        el(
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
        class: { open: table.mayMove && (targets.has(cell) || balls.has(cell)) },
        "aria-selected": this.#held?.cell === cell,
        onclick: table.mayMove && (() => this.#tap(cell, balls.get(cell), targets)),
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
      return el(
        "button.pile",
        {
          class: { spent: isBanned || !count },
          "aria-label": words.filter(Boolean).join(", "),
          "aria-pressed": isHeld,
          "aria-disabled": !this.table.mayMove,
          onclick: this.table.mayMove && (() => this.#hold(isHeld ? null : { color })),
        },
        loneBall(color, { isBanned }),
        count,
      );
    };
    const ban = _("Banned now: {colors}", { colors: listed(banned.map((color) => COLORS[color])) });
    return el(
      "section.card.supply",
      el("div.caption", el("h2", _("Supply")), el("p.muted", banned.length > 0 && ban)),
      el("div.piles", supply.map(pile)),
    );
  }

  #controls() {
    const { isOver, mayMove, match } = this.table;
    if (isOver || match.mySeat === null || match.seats[match.mySeat].out) return null;
    if (this.#mustPass) return button(_("Pass"), () => this.table.play("pass"), ".primary");
    const toggle = () => {
      this.#isClaiming = !this.#isClaiming;
      this.table.redraw();
    };
    const props = { "aria-pressed": this.#isClaiming, disabled: !mayMove };
    return button(_("Claim with this move"), toggle, ".claim", props);
  }

  #hold(held) {
    this.#held = held;
    this.table.redraw();
  }

  #send(notation) {
    this.table.play(this.#isClaiming ? `${notation}!` : notation);
  }
}
