// Sets up a match against bots, or one to invite people to.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate } from "../api/http.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, checkbox, choice, form, submit, valuesOf } from "../ui/forms.js";
import { goTo } from "../ui/leaving.js";
import { matchPath } from "../ui/links.js";
import { _, dotted } from "../ui/text.js";
import { openChallenge } from "./challenges.js";
import { houseRuleFields } from "./house-rules.js";
import {
  changingForm,
  clockField,
  levelField,
  termsFrom,
  unratedField,
  usualLevel,
} from "./terms.js";

export function openBotMatch(game) {
  const start = (values) =>
    create(game, values, {
      bots: Array(seatsIn(game, values) - 1).fill(values.level ?? usualLevel(game)),
    });
  openDialog(
    dotted(game.name, _("Play a bot")),
    form(
      start,
      levelField(game),
      seatsField(game, {}),
      clockField("slow"),
      houseRuleFields(game),
      submit(_("Play")),
    ),
  );
}

export function openInvitation(game) {
  const invite = (values) =>
    create(game, values, {
      isPrivate: !values.isPublic,
      bots: Array(botsIn(game, values)).fill(values.level ?? usualLevel(game)),
    });
  const fields = (values) => [
    guestNameField(),
    seatsField(game, values),
    botsField(game, values),
    botsIn(game, values) > 0 && levelField(game, values.level),
    clockField(values.clock ?? "slow"),
    checkbox(_("List it in the lobby, for anyone to join or watch"), { name: "isPublic" }),
    botsIn(game, values) === 0 && unratedField(game, values),
    houseRuleFields(game),
    submit(_("Create the link")),
    orChallenge(game, values),
  ];
  openDialog(dotted(game.name, _("Invite a friend")), changingForm(invite, fields));
}

function orChallenge(game, values) {
  if (!game.seatCounts.includes(2)) return null;
  if (seatsIn(game, values) > 2) {
    return h("p.muted.aside", _("A challenge by name is for two. For more, share the link."));
  }
  const challenge = ({ target }) => openChallenge(game, valuesOf(target.closest("form")));
  return button(_("Or challenge a player by name"), challenge, ".link");
}

const numbers = (counts) => counts.map((count) => [count, count]);

function seatsField(game, values) {
  const { seatCounts } = game;
  return (
    seatCounts.length > 1 &&
    choice(_("Players"), "seats", numbers(seatCounts), seatsIn(game, values))
  );
}

function botsField(game, values) {
  const counts = [...Array(seatsIn(game, values) - 1).keys()];
  return (
    counts.length > 1 && choice(_("Bots among them"), "bots", numbers(counts), botsIn(game, values))
  );
}

const seatsIn = (game, values) => Number(values.seats ?? game.seatCounts[0]);
/** One seat is the viewer's, and one stays for the friend. */
const botsIn = (game, values) => Math.min(Number(values.bots ?? 0), seatsIn(game, values) - 2);

async function create(game, values, options) {
  const terms = termsFrom(game, values); // first, so that a slip in a house rule makes no guest
  await ensurePlayer(values.guestName);
  const { match } = await mutate(
    `mutation ($input: MatchInput!, $key: String) {
      createMatch(input: $input, key: $key) { match { id } ${ERROR} }
    }`,
    { input: { ...terms, seats: seatsIn(game, values), ...options } },
  );
  goTo(matchPath(match.id));
}
