// The viewer's own part in a tournament: joining, the next game, leaving, and organising.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { gameOf } from "../games/catalogue.js";
import { levelsOf } from "../home/terms.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath } from "../ui/links.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted } from "../ui/text.js";
import { roundName } from "./words.js";

const WITHDRAWING = {
  question: _("Withdraw from the tournament?"),
  consequence: _("You give up your remaining games, and cannot come back."),
  verb: _("Withdraw"),
};

const HAS_STARTED = _("This tournament has started, so it takes no more entries.");
const CLOSED = {
  RUNNING: HAS_STARTED,
  PLAYOFFS: HAS_STARTED,
  FINISHED: _("This tournament is over."),
  CANCELLED: _("This tournament was cancelled."),
};

export function entry(live) {
  const { status, overTheBoard, myEntrant, myNextGame, canOrganise } = live.tournament;
  if (overTheBoard) return null;
  if (status === "REGISTRATION") return myEntrant ? entered(live) : joining(live);
  if (live.code && !myEntrant && !canOrganise) return h("p.card.personal", CLOSED[status]);
  return myNextGame && nextGame(live, myNextGame);
}

export function organising(live) {
  const { canOrganise, status, overTheBoard, standings } = live.tournament;
  if (!canOrganise || status !== "REGISTRATION" || overTheBoard) return null;
  const addBot = (level) =>
    live.act("addBotEntrant", { level: ["BotLevel!", level], key: ["String"] });
  const botButton = ([level, name]) =>
    button([icon("bot"), name], () => addBot(level), "", {
      "aria-label": _("Add a bot: {level}", { level: name }),
    });
  const start = () => live.act("startTournament");
  return h(
    "section.card.stack.personal",
    h(
      "div",
      h("h2", _("You are the organiser")),
      h("p.muted", _("Share the link, add bots if you like, and start.")),
    ),
    h("div.row.even", levelsOf(gameOf(live.tournament.game)).map(botButton)),
    button(_("Start the tournament"), start, ".primary", { disabled: standings.length < 2 }),
  );
}

function joining(live) {
  const { standings, maxEntrants, inviteCode, organiser, canOrganise } = live.tournament;
  if (standings.length >= maxEntrants) return h("p.card.personal", _("Every place is taken."));
  async function join({ guestName }) {
    await ensurePlayer(guestName);
    await live.act("joinTournament", { inviteCode: ["String", inviteCode] });
  }
  const invites = _("{name} invites you to play.", { name: nameInLine(organiser) });
  return h(
    "div.card.personal",
    form(
      join,
      !canOrganise && h("p", withNames(invites)),
      guestNameField(),
      submit(_("Join the tournament")),
    ),
  );
}

function entered(live) {
  return h(
    "section.card.row.spread.personal",
    h("div", h("h2", _("You are in")), h("p.muted", _("Your first game will open by itself."))),
    button(_("Leave"), () => live.act("leaveTournament")),
  );
}

function nextGame(live, { round, matchId, first, second }) {
  const opponent = live.who(live.isMe(first) ? second : first);
  const withdraw = () => confirmFirst(WITHDRAWING, () => live.act("leaveTournament"));
  return h(
    "section.card.row.spread.personal",
    h(
      "div",
      h("h2", _("Your next game")),
      h("p", withNames(dotted(roundName(round), nameInLine(opponent)))),
      !matchId && h("p.muted", _("It opens as soon as you are both free.")),
    ),
    h(
      "div.row",
      button(_("Withdraw"), withdraw, ".bare"),
      matchId && h("a.button.primary", { href: matchPath(matchId) }, _("Play")),
    ),
  );
}
