// Sets up a match against bots, or one to invite people to.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate, newKey } from "../api/http.js";
import { openDialog } from "../ui/dialog.js";
import { button, checkbox, choice, form, submit, valuesOf } from "../ui/forms.js";
import { matchPath } from "../ui/links.js";
import { _, dotted } from "../ui/text.js";
import { openChallenge } from "./challenges.js";
import { clockField, houseRuleFields, LEVELS, termsFrom } from "./terms.js";

export function openBotMatch(game) {
  const start = (values) =>
    create(game, values, { bots: Array(seatsIn(values) - 1).fill(values.level) });
  openDialog(
    dotted(game.name, _("Play a bot")),
    form(
      start,
      choice(_("Level"), "level", LEVELS, "MEDIUM"),
      seatsField(game),
      clockField("slow"),
      houseRuleFields(game),
      submit(_("Play")),
    ),
  );
}

export function openInvitation(game) {
  const challenge = ({ target }) => openChallenge(game, valuesOf(target.closest("form")));
  openDialog(
    dotted(game.name, _("Invite a friend")),
    form(
      (values) => create(game, values, { isPrivate: !values.isPublic }),
      guestNameField(),
      seatsField(game),
      clockField("slow"),
      checkbox(_("List it in the lobby, for anyone to join or watch"), { name: "isPublic" }),
      houseRuleFields(game),
      submit(_("Create the link")),
      button(_("Or challenge a player by name"), challenge, ".link"),
    ),
  );
}

function seatsField({ seatCounts }) {
  const options = seatCounts.map((count) => [count, count]);
  return options.length > 1 && choice(_("Players"), "seats", options, 2);
}

const seatsIn = (values) => Number(values.seats ?? 2);

async function create(game, values, options) {
  await ensurePlayer(values.guestName);
  const { match } = await mutate(
    `mutation ($input: MatchInput!, $key: String) {
      createMatch(input: $input, key: $key) { match { id } ${ERROR} }
    }`,
    { input: { ...termsFrom(game, values), seats: seatsIn(values), ...options }, key: newKey() },
  );
  location.assign(matchPath(match.id));
}
