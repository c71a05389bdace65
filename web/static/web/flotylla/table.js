// The two grids of Flotylla, live or at a step of the replay.

import { allCells, at, board } from "../ui/board.js";
import { h } from "../ui/dom.js";
import { withNames } from "../ui/players.js";
import { _, dotted, percent } from "../ui/text.js";
import { SHIPS, SIZE } from "./fleet.js";
import { heatMap, peg, sea, ship, sight } from "./pieces.js";
import { Shipyard } from "./shipyard.js";
import { answerTo, tellShot } from "./words.js";

const CELLS = allCells(SIZE);

export class Table {
  #shipyard = null;

  constructor(context) {
    this.context = context;
    this.live = context.live;
  }

  hint() {
    if (this.#isPlacing) return this.#openShipyard().hint();
    if (!this.live.match.view.boards.every(({ placed }) => placed))
      return _("Your fleet is ready.");
    return this.live.isMyTurn ? _("Choose a cell to fire at.") : _("Your opponent is aiming.");
  }

  /** No move here has a cost that the player must be warned of. */
  warning() {
    return null;
  }

  draw(step) {
    if (this.#isPlacing) return this.#openShipyard().draw();
    const { mySeat } = this.live.match;
    const seats = mySeat === null ? [0, 1] : [1 - mySeat, mySeat];
    return h(
      "div.oceans",
      { class: { playing: mySeat !== null && !this.live.isOver, replaying: step !== null } },
      seats.map((seat) => this.#waters(seat, step)),
    );
  }

  get #isPlacing() {
    return this.live.isMyTurn && !this.live.match.view.boards[this.live.match.mySeat].placed;
  }

  #openShipyard() {
    return (this.#shipyard ??= new Shipyard(this.context));
  }

  #waters(seat, step) {
    const { live } = this;
    const { mySeat, view } = live.match;
    const played = live.moves.slice(0, step ?? undefined);
    const shots = played.filter((move) => move.shot && move.seat !== seat).map(({ shot }) => shot);
    const shotAt = new Map(shots.map((shot) => [shot.cell, shot]));
    const ships = view.boards[seat].ships.map((some) => ({
      ...some,
      sunk: some.cells.every((cell) => shotAt.has(cell)),
    }));
    const note = live.review?.get(step);
    const odds = note?.seat === 1 - seat ? note : null;
    const isLatest = Boolean(played.at(-1)?.shot) && played.at(-1).seat !== seat;
    const isTarget = mySeat === 1 - seat && !live.isOver;
    const waiting = isTarget && CELLS.find((name) => name === live.sending?.notation);
    const label =
      seat === mySeat ? _("Your fleet") : _("Fleet: {name}", { name: live.nameOf(seat) });

    const cell = (name) => ({
      says: [
        SHIPS[ships.find(({ cells }) => cells.includes(name))?.kind]?.name,
        shotAt.has(name) && answerTo(shotAt.get(name)),
        name === waiting && _("being sent"),
        odds && percent(odds.heat[CELLS.indexOf(name)] / 100),
      ],
      class: { open: isTarget && live.mayMove && !shotAt.has(name) },
      onclick: isTarget && (() => this.context.play(name)),
    });
    const shapes = [
      sea(SIZE, SIZE),
      h("g", odds && heatMap(odds)),
      h(
        "g",
        { class: { faint: odds } },
        ships.map((some) => ship(some)),
      ),
      h("g", shots.map(peg)),
      shots.length > 0 && sight(shots.at(-1).cell),
      waiting && [sight(waiting, "aiming"), at(waiting, h("circle.shell.pending", { r: 2 }))],
    ];
    return h(
      "section.waters",
      { class: { target: isTarget && live.isMyTurn, reviewed: odds, latest: isLatest } },
      h(
        "div.caption",
        h("h2.name", withNames(label)),
        h("p.muted", odds ? _("Brighter is likelier") : tally(shots)),
      ),
      board({ label, size: SIZE, shapes, cell }),
    );
  }
}

function tally(shots) {
  const sunk = shots.filter(({ result }) => result === "SUNK").length;
  const afloat = _("{count} afloat", { count: Object.keys(SHIPS).length - sunk });
  return dotted(shots.length > 0 && tellShot(shots.at(-1)), afloat);
}
