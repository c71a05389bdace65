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

export const entrantCount = (count) => ngettext("{count} entrant", "{count} entrants", count);
export const roundName = (number) => _("Round {number}", { number });
export const stageName = (stage) => _("Playoff, stage {stage}", { stage });

/** A guest may have the name of an account, so guests are marked. */
export const entrantName = ({ name, isGuest }) => [
  h("bdi", name),
  isGuest && [" ", h("span.guest", _("guest"))],
];

export function facts({ game, status, clock, cycles, standings, startsAt }) {
  return dotted(
    gameOf(game).name,
    entrantCount(standings.length),
    ngettext("{count} game with each opponent", "{count} games with each opponent", cycles),
    clock ? clockName(clock) : _("over the board"),
    status === "REGISTRATION" && startsAt && _("starts {time}", { time: dateAndTime(startsAt) }),
  );
}
