// Words for a tournament.

import { _, ngettext } from "../ui/text.js";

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
