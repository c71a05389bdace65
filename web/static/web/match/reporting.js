// Reporting a player to the moderators, from a match or from their profile.

import { ERROR, mutate } from "../api/http.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, form, select, submit } from "../ui/forms.js";
import { warn } from "../ui/notices.js";
import { nameInLine } from "../ui/players.js";
import { _ } from "../ui/text.js";

const REASONS = [
  ["NAME", _("An offensive name")],
  ["CHEATING", _("Cheating")],
  ["ABUSE", _("Abuse")],
  ["OTHER", _("Something else")],
];

export function reportButton({ id, seats, mySeat }) {
  const others = seats
    .filter(({ index, player }) => index !== mySeat && player && !player.botLevel)
    .map(({ player }) => player);
  const open = () => void openReport(others, id);
  return mySeat !== null && others.length > 0 && button(_("Report a player"), open, ".link");
}

/** `players` is one player, or those to choose from. */
export function openReport(players, matchId = null) {
  const others = [players].flat().map((player) => [player.id, nameInLine(player)]);
  async function send(values) {
    await mutate(
      `mutation ($playerId: ID!, $reason: ReportReason!, $matchId: ID, $note: String) {
        reportPlayer(playerId: $playerId, reason: $reason, matchId: $matchId, note: $note) {
          ${ERROR}
        }
      }`,
      { ...values, matchId },
    );
    closeDialog();
    warn(_("Thank you. The moderators will look into it."));
  }
  openDialog(
    _("Report a player"),
    form(
      send,
      h("p.muted", _("They will not be told who reported them.")),
      select(_("Player"), "playerId", others),
      select(_("What for"), "reason", REASONS),
      field(_("What happened (optional)"), { name: "note", maxlength: 1000, autocomplete: "off" }),
      submit(_("Send the report")),
    ),
  );
}
