// Quick pairing: waits for an opponent for as long as its dialog is open.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate, mutateOnLeaving, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { randomBots } from "../games/about.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, checkbox, form, submit } from "../ui/forms.js";
import { attempt, warn } from "../ui/notices.js";
import { _, dotted } from "../ui/text.js";
import { houseRuleFields } from "./house-rules.js";
import { clockField, termsFrom, usualLevel } from "./terms.js";

const CANCEL = `mutation ($id: ID!) { cancelSeek(seekId: $id) { ${ERROR} } }`;

export function openQuickPairing(game) {
  openDialog(
    dotted(game.name, _("Quick pairing")),
    form(
      (values) => seek(game, values),
      guestNameField(),
      clockField("quick"),
      checkbox(_("Play a bot if nobody comes"), { name: "orBot", checked: true }),
      randomBots(game) && h("p.muted", randomBots(game)),
      houseRuleFields(game),
      submit(_("Find an opponent")),
    ),
  );
}

async function seek(game, values) {
  const terms = termsFrom(game, values);
  await ensurePlayer(values.guestName);
  const { seek } = await mutate(
    `mutation ($input: SeekInput!, $key: String) {
      createSeek(input: $input, key: $key) { seek { id } ${ERROR} }
    }`,
    { input: { ...terms, bot: values.orBot ? usualLevel(game) : null } },
  );
  wait(seek.id);
}

function wait(id) {
  let isSettled = false;

  /** The stream only says when to look, as it would not repeat what a lost connection missed. */
  async function look() {
    const { seek } = await query("query ($id: ID!) { seek(id: $id) { status } }", { id });
    if (seek.status === "PENDING" || isSettled) return;
    isSettled = true;
    dialog.close(); // a match, if there is one, opens as any other does
    if (seek.status === "EXPIRED") warn(_("Nobody came. Try again, or play a bot."));
  }

  async function giveUp() {
    stopFollowing();
    if (isSettled) return;
    const cancel = () => mutate(CANCEL, { id });
    await attempt(cancel, look); // refused if an opponent came at that very moment
  }

  addEventListener("pagehide", () => isSettled || mutateOnLeaving(CANCEL, { id }));
  const stopFollowing = subscribe({
    query: "subscription { myLobbyUpdates { caughtUp } }",
    next: () => attempt(look),
  });
  const dialog = openDialog(
    _("Looking for an opponent…"),
    h("div.searching"),
    h("p.muted", _("The match opens as soon as somebody chooses the same game, clock and rules.")),
    button(_("Cancel"), closeDialog),
  );
  dialog.addEventListener("close", giveUp);
}
