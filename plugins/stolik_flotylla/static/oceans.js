// The two grids of Flotylla, live or at a step of the replay.

import { _, allCells, at, dotted, el, percent, squareBoard } from "/static/web/kit.js";
import { SHIPS, SIZE } from "./fleet.js";
import { heatMap, peg, sea, ship, sight } from "./pieces.js";
import { Shipyard } from "./shipyard.js";
import { answerTo, tellShot } from "./words.js";

const CELLS = allCells(SIZE);

export class Oceans {
  #shipyard = null;

  constructor(table) {
    this.table = table;
  }

  hint() {
    if (this.#isPlacing) return this.#openShipyard().hint();
    if (!this.table.match.view.boards.every(({ placed }) => placed))
      return _("Your fleet is ready.");
    return this.table.isMyTurn ? _("Choose a cell to fire at.") : _("Your opponent is aiming.");
  }

  draw(step) {
    if (this.#isPlacing) return this.#openShipyard().draw();
    const { mySeat } = this.table.match;
    const seats = mySeat === null ? [0, 1] : [1 - mySeat, mySeat];
    return el(
      "div.oceans",
      { class: { playing: mySeat !== null && !this.table.isOver, replaying: step !== null } },
      seats.map((seat) => this.#waters(seat, step)),
    );
  }

  get #isPlacing() {
    return this.table.isMyTurn && !this.table.match.view.boards[this.table.match.mySeat].placed;
  }

  #openShipyard() {
    return (this.#shipyard ??= new Shipyard(this.table));
  }

  #waters(seat, step) {
    const { table } = this;
    const { mySeat, view } = table.match;
    const played = table.moves.slice(0, step ?? undefined);
    const shots = played.filter((move) => move.shot && move.seat !== seat).map(({ shot }) => shot);
    const shotAt = new Map(shots.map((shot) => [shot.cell, shot]));
    const ships = view.boards[seat].ships.map((some) => ({
      ...some,
      sunk: some.cells.every((cell) => shotAt.has(cell)),
    }));
    const note = table.review?.get(step);
    const odds = note?.seat === 1 - seat ? note : null;
    const isLatest = Boolean(played.at(-1)?.shot) && played.at(-1).seat !== seat;
    const isTarget = mySeat === 1 - seat && !table.isOver;
    const waiting = isTarget && CELLS.find((name) => name === table.sending?.notation);
    const label =
      seat === mySeat ? _("Your fleet") : _("Fleet: {name}", { name: table.nameOf(seat) });

    const cell = (name) => ({
      says: [
        SHIPS[ships.find(({ cells }) => cells.includes(name))?.kind]?.name,
        shotAt.has(name) && answerTo(shotAt.get(name)),
        name === waiting && _("being sent"),
        odds && percent(odds.heat[CELLS.indexOf(name)] / 100),
      ],
      class: { open: isTarget && table.mayMove && !shotAt.has(name) },
      onclick: isTarget && (() => table.play(name)),
    });
    const shapes = [
      sea(SIZE, SIZE),
      el("g", odds && heatMap(odds)),
      el(
        "g",
        { class: { faint: odds } },
        ships.map((some) => ship(some)),
      ),
      el("g", shots.map(peg)),
      shots.length > 0 && sight(shots.at(-1).cell),
      waiting && [sight(waiting, "aiming"), at(waiting, el("circle.shell.pending", { r: 2 }))],
    ];
    return el(
      "section.waters",
      { class: { target: isTarget && table.isMyTurn, reviewed: odds, latest: isLatest } },
      el(
        "div.caption",
        el("h2.name", label),
        el("p.muted", odds ? _("Brighter is likelier") : tally(shots)),
      ),
      squareBoard({ label, size: SIZE, shapes, cell }),
    );
  }
}

function tally(shots) {
  const sunk = shots.filter(({ result }) => result === "SUNK").length;
  const afloat = _("{count} afloat", { count: Object.keys(SHIPS).length - sunk });
  return dotted(shots.length > 0 && tellShot(shots.at(-1)), afloat);
}
