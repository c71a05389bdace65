// Splits the standings into the tables that a format has, and finds where the finals cut them.

import { _ } from "../ui/text.js";

const byTableRank = (a, b) => (a.tableRank ?? Number.MAX_VALUE) - (b.tableRank ?? Number.MAX_VALUE);

/** The rows of one group, or of a field with none, as they stand before any finals. */
export function tableOf({ standings }, group) {
  return standings.filter(({ entrant }) => entrant.group === group).sort(byTableRank);
}

export function groupTables(tournament) {
  const asInGroup = (row) => ({ ...row, rank: row.tableRank, explanation: row.tableExplanation });
  return Array.from({ length: tournament.groups }, (_nothing, index) => ({
    group: index + 1,
    rows: withCut(tournament, tableOf(tournament, index + 1).map(asInGroup)),
  }));
}

/** Marks the last row that goes on, as things stand. The cut is unsure if the next is level. */
export function withCut({ finalists, bracket }, rows) {
  const able = rows.filter(({ entrant }) => !entrant.withdrawn);
  const [last, next] = bracket.length
    ? [rows.findLast(({ isFinalist }) => isFinalist)]
    : able.slice(Math.min(finalists, able.length) - 1);
  const marked = { ...last, isAboveCut: true, isUnsure: last?.rank === next?.rank };
  return rows.map((row) => (row === last ? marked : row));
}

export function whoGoesOn({ groups, finalists }) {
  return groups
    ? _("Places in the finals for each group: {count}.", { count: finalists })
    : _("Places in the finals: {count}.", { count: finalists });
}
