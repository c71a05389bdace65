// A fleet as it is being laid out: each ship is `{ kind, row, column, isDown }`.

import { _, cellAt, placeOf, range } from "/static/web/kit.js";

export const SIZE = 10;

/** In the order of notation. */
export const SHIPS = {
  CARRIER: { length: 5, name: _("carrier") },
  BATTLESHIP: { length: 4, name: _("battleship") },
  FRIGATE: { length: 3, name: _("frigate") },
  SUBMARINE: { length: 3, name: _("submarine") },
  CUTTER: { length: 2, name: _("cutter") },
};

export function cellsOf({ kind, row, column, isDown }) {
  return range(SHIPS[kind].length).map((n) =>
    isDown ? cellAt(row + n, column) : cellAt(row, column + n),
  );
}

/** The ship as the API shows one. */
export const launched = (ship) => ({ kind: ship.kind, cells: cellsOf(ship) });

export function notationOf(ships) {
  const ends = Object.keys(SHIPS).map((kind) => {
    const cells = ships.find((ship) => ship.kind === kind)?.cells ?? [];
    return `${cells[0]}-${cells.at(-1)}`;
  });
  return `fleet ${ends.join(" ")}`;
}

/** The ship, pushed back if it hangs over an edge. */
export function onBoard(ship) {
  const { length } = SHIPS[ship.kind];
  const fit = (start, extent) => Math.max(0, Math.min(start, SIZE - extent));
  const [height, width] = ship.isDown ? [length, 1] : [1, length];
  return { ...ship, row: fit(ship.row, height), column: fit(ship.column, width) };
}

export function clashes(ship, fleet, mayTouch) {
  const gap = mayTouch ? 0 : 1;
  const places = (some) => cellsOf(some).map(placeOf);
  const near = (a, b) => Math.abs(a.row - b.row) <= gap && Math.abs(a.column - b.column) <= gap;
  const others = fleet.filter((other) => other.kind !== ship.kind).flatMap(places);
  return places(ship).some((mine) => others.some((theirs) => near(mine, theirs)));
}

export function randomFleet(mayTouch) {
  const below = (limit) => crypto.getRandomValues(new Uint32Array(1))[0] % limit;
  function anywhere(kind) {
    const [along, across] = [below(SIZE - SHIPS[kind].length + 1), below(SIZE)];
    const isDown = below(2) === 1;
    return { kind, isDown, row: isDown ? along : across, column: isDown ? across : along };
  }
  for (;;) {
    const fleet = Object.keys(SHIPS).map(anywhere);
    if (!fleet.some((ship) => clashes(ship, fleet, mayTouch))) return fleet;
  }
}
