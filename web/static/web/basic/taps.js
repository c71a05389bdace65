// Finds the moves that name a cell, a column or two cells. A cell is its number in reading order.

/** What each name on the grid stands for. A name with two meanings stands for nothing. */
function namesOn({ rowNames = [], columnNames = [] }) {
  const names = new Map();
  function add(name, meaning) {
    const key = name.toLowerCase();
    const isClash = names.has(key) && JSON.stringify(names.get(key)) !== JSON.stringify(meaning);
    names.set(key, isClash ? null : meaning);
  }
  const eachCell = (visit) =>
    rowNames.forEach((row, y) =>
      columnNames.forEach((column, x) => visit(row, column, { cell: y * columnNames.length + x })),
    );
  columnNames.forEach((name, column) => add(name, { column }));
  eachCell((row, column, meaning) => add(row + column, meaning));
  // Where rows and columns share names, the row comes first.
  const rowFirst = new Set(names.keys());
  eachCell(
    (row, column, meaning) =>
      rowFirst.has((column + row).toLowerCase()) || add(column + row, meaning),
  );
  return names;
}

/** A function that reads a move as `{ cell }`, `{ column }`, `{ from, to }` or `{}`. */
export function readerFor(view) {
  const names = namesOn(view);
  return (notation) => {
    const text = notation.toLowerCase();
    if (names.has(text)) return names.get(text) ?? {};
    for (const { index } of text.matchAll(/-/g)) {
      const [from, to] = [text.slice(0, index), text.slice(index + 1)].map(
        (name) => names.get(name)?.cell,
      );
      if (from !== undefined && to !== undefined && from !== to) return { from, to };
    }
    return {};
  };
}

/** Each move goes to exactly one place. `others` are those that no tap would play. */
export function tapsFor(legalMoves, view) {
  const read = readerFor(view);
  const [cells, columns, pairs] = [new Map(), new Map(), new Map()];
  const put = (map, key, move) => !map.has(key) && map.set(key, move);
  function place(move) {
    const { cell, column, from, to } = read(move);
    if (cell !== undefined) return put(cells, cell, move);
    if (column !== undefined) return put(columns, column, move);
    if (from === undefined) return false;
    put(pairs, from, new Map());
    return put(pairs.get(from), to, move);
  }
  const tapped = new Set(legalMoves.filter(place));
  for (const [column, move] of columns) {
    const isTaken = (_name, row) =>
      [cells, pairs].some((map) => map.has(row * view.columnNames.length + column));
    if (!view.rowNames.every(isTaken)) continue;
    columns.delete(column);
    tapped.delete(move);
  }
  return { cells, columns, pairs, read, others: legalMoves.filter((move) => !tapped.has(move)) };
}
