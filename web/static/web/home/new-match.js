// Sets up a match against bots, or one to invite people to.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate } from "../api/http.js";
import { range } from "../ui/board.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, checkbox, choice, form, submit, valuesOf } from "../ui/forms.js";
import { goTo } from "../ui/leaving.js";
import { matchPath } from "../ui/links.js";
import { _, dotted } from "../ui/text.js";
import { openChallenge } from "./challenges.js";
import {
  changingForm,
  clockField,
  deckField,
  houseRuleFields,
  LEVELS,
  termsFrom,
  unratedField,
} from "./terms.js";

export function openBotMatch(game) {
  const start = (values) =>
    create(game, values, { bots: Array(seatsIn(values) - 1).fill(values.level) });
  openDialog(
    dotted(game.name, _("Play a bot")),
    form(
      start,
      choice(_("Level"), "level", LEVELS, "MEDIUM"),
      seatsField(game, {}),
      clockField("slow"),
      deckField(game),
      houseRuleFields(game),
      submit(_("Play")),
    ),
  );
}

export function openInvitation(game) {
  const invite = (values) =>
    create(game, values, {
      isPrivate: !values.isPublic,
      bots: Array(botsIn(values)).fill(values.level),
    });
  const fields = (values) => [
    guestNameField(),
    seatsField(game, values),
    botsField(values),
    botsIn(values) > 0 && choice(_("Level"), "level", LEVELS, values.level ?? "MEDIUM"),
    clockField(values.clock ?? "slow"),
    deckField(game, values),
    checkbox(_("List it in the lobby, for anyone to join or watch"), { name: "isPublic" }),
    botsIn(values) === 0 && unratedField(values),
    houseRuleFields(game),
    submit(_("Create the link")),
    orChallenge(game, values),
  ];
  openDialog(dotted(game.name, _("Invite a friend")), changingForm(invite, fields));
}

function orChallenge(game, values) {
  if (seatsIn(values) > 2) {
    return h("p.muted.aside", _("A challenge by name is for two. For more, share the link."));
  }
  const challenge = ({ target }) => openChallenge(game, valuesOf(target.closest("form")));
  return button(_("Or challenge a player by name"), challenge, ".link");
}

const numbers = (counts) => counts.map((count) => [count, count]);

function seatsField({ seatCounts }, values) {
  return (
    seatCounts.length > 1 && choice(_("Players"), "seats", numbers(seatCounts), seatsIn(values))
  );
}

function botsField(values) {
  const counts = range(seatsIn(values) - 1);
  return counts.length > 1 && choice(_("Bots among them"), "bots", numbers(counts), botsIn(values));
}

const seatsIn = (values) => Number(values.seats ?? 2);
/** One seat is the viewer's, and one stays for the friend. */
const botsIn = (values) => Math.min(Number(values.bots ?? 0), seatsIn(values) - 2);

async function create(game, values, options) {
  await ensurePlayer(values.guestName);
  const { match } = await mutate(
    `mutation ($input: MatchInput!, $key: String) {
      createMatch(input: $input, key: $key) { match { id } ${ERROR} }
    }`,
    { input: { ...termsFrom(game, values), seats: seatsIn(values), ...options } },
  );
  goTo(matchPath(match.id));
}
