// Lays out a fleet, by dragging, tapping or keys. It starts shuffled, so one press is enough.

import {
  _,
  button,
  el,
  icon,
  placeOf,
  placeUnder,
  recall,
  remember,
  speak,
  squareBoard,
} from "/static/web/kit.js";
import {
  cellsOf,
  clashes,
  launched,
  notationOf,
  onBoard,
  randomFleet,
  SHIPS,
  SIZE,
} from "./fleet.js";
import { sea, ship as drawShip } from "./pieces.js";

const DRAFTS_KEPT = 20;
const TURN = "M20 4v5h-5M19.5 9A8 8 0 1020 13";
const SHUFFLE = "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3";
const CHECK = "M5 13l4.5 4.5L19 7";

export class Shipyard {
  /** The kind of the ship in hand. */
  #chosen = null;
  /** Where a pointer holds that ship, and whether it has moved it. */
  #grip = null;
  #fleet;

  constructor(table) {
    this.table = table;
    this.#fleet = recall("drafts")?.[table.match.id] ?? randomFleet(this.#mayTouch);
    this.#save();
  }

  hint() {
    if (this.#fleet.some((ship) => this.#clashes(ship))) {
      return this.#mayTouch
        ? _("Ships cannot overlap.")
        : _("Ships cannot touch, even at corners.");
    }
    return this.#chosen
      ? _("Tap its new place, or tap it again to turn it.")
      : _("Drag a ship, or tap it and then its new place.");
  }

  draw() {
    const looks = (ship) => ({ chosen: ship.kind === this.#chosen, clashing: this.#clashes(ship) });
    const ready = () => this.table.play(notationOf(this.#fleet.map(launched)));
    return el(
      "div.shipyard",
      // What is on its way must stay what is on the screen.
      { inert: Boolean(this.table.sending?.isLate) },
      squareBoard({
        label: _("Your fleet"),
        size: SIZE,
        shapes: [
          sea(SIZE, SIZE),
          this.#stacked().map((ship) => drawShip(launched(ship), looks(ship))),
        ],
        cell: (cell) => this.#cell(cell),
        onkeydown: (event) => this.#press(event),
      }),
      el(
        "div.row.even.unbroken",
        button([icon(TURN), _("Turn")], () => this.#turn(), "", { disabled: !this.#chosen }),
        button([icon(SHUFFLE), _("Shuffle")], () => this.#shuffle()),
        button([icon(CHECK), _("Ready")], ready, ".primary"),
      ),
    );
  }

  get #mayTouch() {
    return this.table.match.rules.shipsMayTouch;
  }

  get #inHand() {
    return this.#fleet.find((ship) => ship.kind === this.#chosen);
  }

  #clashes(ship) {
    return clashes(ship, this.#fleet, this.#mayTouch);
  }

  /** The ship in hand comes last, and so lies on top. */
  #stacked() {
    return [...this.#fleet].sort((a, b) => (a.kind === this.#chosen) - (b.kind === this.#chosen));
  }

  #cell(cell) {
    const ship = this.#stacked().findLast((some) => cellsOf(some).includes(cell));
    return {
      says: [ship && SHIPS[ship.kind].name],
      class: { draggable: ship, open: this.#chosen },
      "aria-selected": Boolean(ship) && ship.kind === this.#chosen,
      onclick: (event) => this.#tap(cell, ship, event),
      onpointerdown: (event) => this.#grab(cell, ship, event),
      onpointermove: (event) => this.#drag(event),
    };
  }

  #tap(cell, ship, event) {
    const endsDrag = this.#grip?.hasMoved && event.detail > 0;
    this.#grip = null;
    if (endsDrag) return;
    if (ship && ship.kind !== this.#chosen) this.#choose(ship.kind);
    else if (ship) this.#turn();
    else if (this.#chosen) this.#change(placeOf(cell));
  }

  #grab(cell, ship, event) {
    const { row, column } = placeOf(cell);
    this.#grip = ship && { kind: ship.kind, row: row - ship.row, column: column - ship.column };
    if (ship) event.target.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    const grip = this.#grip;
    if (!grip || !event.target.hasPointerCapture(event.pointerId)) return;
    const pointer = placeUnder(event, SIZE);
    const place = { row: pointer.row - grip.row, column: pointer.column - grip.column };
    const ship = this.#fleet.find(({ kind }) => kind === grip.kind);
    if (place.row === ship.row && place.column === ship.column) return;
    grip.hasMoved = true;
    this.#chosen = grip.kind;
    this.#change(place);
  }

  #press(event) {
    if (event.key === "Escape") this.#choose(null);
    if (event.key === "r" && !event.ctrlKey && !event.metaKey && this.#chosen) this.#turn();
  }

  #choose(kind) {
    this.#chosen = kind;
    this.table.redraw();
  }

  #turn() {
    this.#change({ isDown: !this.#inHand.isDown });
  }

  #change(changes) {
    const ship = Object.assign(this.#inHand, onBoard({ ...this.#inHand, ...changes }));
    const cells = cellsOf(ship);
    speak(`${SHIPS[ship.kind].name}: ${cells[0]}–${cells.at(-1)}`);
    this.#save();
    this.table.redraw();
  }

  #shuffle() {
    this.#fleet = randomFleet(this.#mayTouch);
    this.#save();
    this.#choose(null);
  }

  #save() {
    const drafts = Object.entries({ ...recall("drafts"), [this.table.match.id]: this.#fleet });
    remember("drafts", Object.fromEntries(drafts.slice(-DRAFTS_KEPT)));
  }
}
