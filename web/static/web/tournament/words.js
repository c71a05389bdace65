// Words for a tournament.

import { gameOf } from "../games/catalogue.js";
import { h } from "../ui/dom.js";
import { _, clockName, dateAndTime, dotted, ngettext } from "../ui/text.js";

export const STATUSES = {
  REGISTRATION: _("Taking entries"),
  RUNNING: _("In progress"),
  PLAYOFFS: _("Playoffs"),
  FINISHED: _("Finished"),
  CANCELLED: _("Cancelled"),
};

export const FORMATS = {
  ROUND_ROBIN: _("Round robin"),
  SWISS: _("Swiss"),
  KNOCKOUT: _("Knock-out"),
  GROUPS: _("Groups and finals"),
};

export const BEING_DRAWN = _("The next round is being drawn…");

export const entrantCount = (count) => ngettext("{count} entrant", "{count} entrants", count);
export const groupName = (number) => _("Group {number}", { number });
export const tableName = (number) => _("Table {number}", { number });
export const stageName = (stage) => _("Playoff, stage {stage}", { stage });

export function roundName({ titles }, number) {
  return titles?.[number - 1]?.title ?? _("Round {number}", { number });
}

/** "Round 3 of 6", or "Semi-finals". A Swiss has more rounds than have been drawn. */
export function roundHeading(tournament, { number, playoffStage, isKnockout }) {
  const { titles, swissRounds, roundCount } = tournament;
  if (titles && (isKnockout || playoffStage)) return { title: roundName(tournament, number) };
  const regular = titles?.filter((round) => !round.isKnockout && !round.playoffStage);
  const count = swissRounds ?? regular?.length ?? roundCount;
  return {
    title: _("Round {number} of {count}", { number, count }),
    stage: playoffStage > 0 && stageName(playoffStage),
  };
}

/** A guest may have the name of an account, so guests are marked. A namesake's name has the club. */
export const entrantName = ({ name, club, isGuest }) => [
  h("bdi", name),
  isGuest && [" ", h("span.guest", _("guest"))],
  club && !name.includes(`(${club})`) && [" ", h("bdi.club", club)],
];

export function facts(tournament) {
  const { game, status, clock, standings, startsAt } = tournament;
  return dotted(
    gameOf(game).name,
    entrantCount(standings.length),
    formatFacts(tournament),
    clock ? clockName(clock) : _("over the board"),
    status === "REGISTRATION" && startsAt && _("starts {time}", { time: dateAndTime(startsAt) }),
  );
}

function formatFacts({ format, cycles, swissRounds, tableSize, groups, finalists }) {
  const meetings = ngettext(
    "{count} game with each opponent",
    "{count} games with each opponent",
    cycles,
  );
  return [
    format !== "ROUND_ROBIN" && FORMATS[format],
    groups && ngettext("{count} group", "{count} groups", groups),
    swissRounds && ngettext("{count} round", "{count} rounds", swissRounds),
    tableSize > 2 && _("tables of {size}", { size: tableSize }),
    (format === "ROUND_ROBIN" || (format === "KNOCKOUT" && cycles > 1)) && meetings,
    finalists && _("finals for {count}", { count: finalists * (groups ?? 1) }),
  ];
}
