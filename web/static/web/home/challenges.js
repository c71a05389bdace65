// Challenges to a named player: sending one, and answering.

import { ensurePlayer, me } from "../account/session.js";
import { ERROR, mutate, newKey } from "../api/http.js";
import { GAMES, houseRulesOf } from "../games.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, field, form, iconButton, submit } from "../ui/forms.js";
import { attempt, warn } from "../ui/notices.js";
import { _, clockName, dotted } from "../ui/text.js";
import { entry, list } from "./list.js";
import { clockField, houseRuleFields, termsFrom } from "./terms.js";

/** `chosen` has the clock and house rules that were picked so far. */
export function openChallenge(game, chosen) {
  async function send(values) {
    await ensurePlayer();
    await mutate(
      `mutation ($input: ChallengeInput!, $key: String) {
        createChallenge(input: $input, key: $key) { ${ERROR} }
      }`,
      { input: { ...termsFrom(game, values), opponentName: values.opponent }, key: newKey() },
    );
    closeDialog();
    warn(_("The challenge is sent. The match opens when it is accepted."));
  }
  openDialog(
    dotted(game.name, _("Challenge a player")),
    form(
      send,
      field(_("Their account's name"), { name: "opponent", required: true, autofocus: true }),
      clockField(chosen.clock),
      houseRuleFields(game, chosen),
      submit(_("Send the challenge")),
    ),
  );
}

export function challenges({ myChallenges }) {
  const entries = myChallenges.nodes.map(challenge);
  return entries.length > 0 && list({ title: _("Challenges"), entries });
}

/** What follows an answer comes through the viewer's stream, on both sides alike. */
function challenge({ id, game, clock, rules, challenger, opponent }) {
  const answer = (mutation) => () =>
    attempt(() =>
      mutate(`mutation ($id: ID!) { ${mutation}(challengeId: $id) { ${ERROR} } }`, { id }),
    );
  const detail = dotted(GAMES[game].name, clockName(clock));
  const line = { id, game: GAMES[game], detail, note: dotted(houseRulesOf(GAMES[game], rules)) };
  if (challenger.id === me.id) {
    return entry(
      { ...line, title: opponent.name },
      button(_("Cancel"), answer("cancelChallenge"), ".small"),
    );
  }
  return entry(
    { ...line, title: challenger.name },
    iconButton("close", _("Decline"), answer("declineChallenge")),
    button(_("Accept"), answer("acceptChallenge"), ".small.primary"),
  );
}
