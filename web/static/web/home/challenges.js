// Challenges to a named player: sending one, and answering.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer, me } from "../account/session.js";
import { ERROR, mutate, query } from "../api/http.js";
import { Refusal } from "../api/refusal.js";
import { houseRulesOf } from "../games/about.js";
import { gameOf, RULES } from "../games/catalogue.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, checkbox, field, form, iconButton, submit } from "../ui/forms.js";
import { warn } from "../ui/notices.js";
import { nameInLine } from "../ui/players.js";
import { _, clockName, dotted } from "../ui/text.js";
import { houseRuleFields } from "./house-rules.js";
import { entry, list } from "./list.js";
import { clockField, termsFrom, unratedField } from "./terms.js";

/** What to select for `challenges`. */
export const CHALLENGES = `myChallenges {
  nodes {
    id game isPrivate isRated clock { perMoveSeconds initialSeconds incrementSeconds }
    ${RULES}
    challenger { id name isGuest } opponent { id name isGuest }
  }
}`;

/** `chosen` has the values of the invitation's form, which this one goes on from. */
export function openChallenge(game, chosen) {
  const dialog = openDialog(
    dotted(game.name, _("Challenge a player")),
    form(
      (values) => send(game, values),
      guestNameField(),
      field(_("Their account's name"), { name: "opponent", required: true, autofocus: true }),
      clockField(chosen.clock),
      checkbox(_("Let anyone watch"), { name: "isPublic", checked: "isPublic" in chosen }),
      unratedField(game, chosen),
      houseRuleFields(game, chosen),
      submit(_("Send the challenge")),
    ),
  );
  dialog.querySelector("[name=guestName]")?.setAttribute("value", chosen.guestName);
}

async function send(game, values) {
  const terms = termsFrom(game, values);
  // Asked first, so that a slip in the name makes no guest.
  const player = await accountNamed(values.opponent);
  if (!player) {
    const message = _("No account has that name. To play a guest, send them a link.");
    throw new Refusal({ code: "NOT_FOUND", message });
  }
  await ensurePlayer(values.guestName);
  await sendChallenge({ ...terms, opponentId: player.id, isPrivate: !values.isPublic });
  closeDialog();
}

export async function accountNamed(name) {
  const found = await query("query ($name: String) { findPlayer(name: $name) { id } }", { name });
  return found.findPlayer;
}

export async function sendChallenge(input) {
  await mutate(
    `mutation ($input: ChallengeInput!, $key: String) {
      createChallenge(input: $input, key: $key) { ${ERROR} }
    }`,
    { input },
  );
  warn(_("The challenge is sent. The match opens when it is accepted."));
}

export function challenges({ myChallenges }) {
  const entries = myChallenges.nodes.map(challenge);
  return entries.length > 0 && list({ title: _("Challenges"), entries });
}

/** What follows an answer comes through the viewer's streams, on both sides alike. */
function challenge({ id, clock, rules, isPrivate, isRated, challenger, opponent, ...rest }) {
  const answer = (mutation) => () =>
    mutate(
      `mutation ($id: ID!) { ${mutation}(challengeId: $id) { ${ERROR} } }`,
      { id },
      { doneIf: ["WRONG_STATE"] },
    );
  const game = gameOf(rest.game);
  const line = {
    id,
    game,
    detail: dotted(game.name, clockName(clock)),
    note: dotted(
      isRated ? _("Rated") : _("Unrated"),
      isPrivate && _("Private"),
      houseRulesOf(game, rules.values),
    ),
  };
  if (challenger.id === me.id) {
    return entry(
      { ...line, title: nameInLine(opponent) },
      button(_("Cancel"), answer("cancelChallenge"), ".small"),
    );
  }
  return entry(
    { ...line, title: nameInLine(challenger) },
    iconButton("close", _("Decline"), answer("declineChallenge")),
    button(_("Accept"), answer("acceptChallenge"), ".small.primary"),
  );
}
