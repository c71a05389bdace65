// The viewer's own part in a tournament: joining, the next game, leaving, and organising.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { gameOf } from "../games/catalogue.js";
import { changingForm, levelsOf } from "../home/terms.js";
import { hasGoneOutOf } from "../summons/my-matches.js";
import { closeDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath } from "../ui/links.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted, listed } from "../ui/text.js";
import { formatFields, formatFrom, formatValues } from "./format-fields.js";
import { excusedFrom } from "./rounds.js";
import { roundName } from "./words.js";

const WITHDRAWING = {
  question: _("Withdraw from the tournament?"),
  consequence: _("You give up your remaining games. Only an organiser can bring you back."),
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
  const { lateEntry, hasRoomForLatecomer } = live.tournament;
  if (overTheBoard) return null;
  if (status === "REGISTRATION") return myEntrant ? entered(live) : joining(live);
  if (!myEntrant && lateEntry && hasRoomForLatecomer) return joining(live);
  if (!myEntrant) return live.code && !canOrganise ? h("p.card.personal", CLOSED[status]) : null;
  if (!live.isUnderWay) return null;
  if (myEntrant.withdrawn) {
    return h("p.card.personal", _("You have withdrawn. Only an organiser can bring you back."));
  }
  return myNextGame && !hasGoneOutOf(myNextGame.matchId)
    ? nextGame(live, myNextGame)
    : waiting(live);
}

export function organising(live) {
  const { canOrganise, status, overTheBoard, standings } = live.tournament;
  if (!canOrganise || status !== "REGISTRATION") return null;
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
      !overTheBoard && h("p.muted", _("Share the link, add bots if you like, and start.")),
    ),
    !overTheBoard && h("div.row.even", levelsOf(gameOf(live.tournament.game)).map(botButton)),
    // A refusal stays in the form until the field or the format that it was about has changed.
    h(
      "div",
      { key: JSON.stringify([standings.length, formatValues(live.tournament)]) },
      form(
        start,
        h(
          "div.row.even",
          button(_("Change the format"), () => openFormat(live)),
          h("button.button.primary", { disabled: standings.length < 2 }, _("Start the tournament")),
        ),
      ),
    ),
  );
}

function openFormat(live) {
  const game = gameOf(live.tournament.game);
  async function save(values) {
    await live.act("changeTournament", { input: ["TournamentChanges!", formatFrom(game, values)] });
    closeDialog();
  }
  const fields = (values) => [formatFields(game, values), submit(_("Save"))];
  openDialog(_("Change the format"), changingForm(save, fields, formatValues(live.tournament)));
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
      live.hasStarted && h("p.muted", _("It has started, but you can still join, with no points.")),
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

function withdrawButton(live) {
  const withdraw = () => confirmFirst(WITHDRAWING, () => live.act("leaveTournament"));
  return button(_("Withdraw"), withdraw, ".bare");
}

/** Games that are yet to be drawn may be theirs: a Swiss round, a tie, or the finals. */
function waiting(live) {
  const { format, finalists, bracket, rounds, currentRound } = live.tournament;
  const isMe = (entrant) => live.isMe(entrant);
  const isStillIn = bracket.length
    ? bracket.some(({ isDecided, sides }) => !isDecided && sides.some((it) => isMe(it.entrant)))
    : format === "SWISS" || finalists;
  if (!isStillIn) return null;
  const round = rounds.find(({ number }) => number === currentRound);
  const why =
    (round?.resting.some(isMe) && _("You rest in this round.")) ||
    (round &&
      excusedFrom(live.tournament, round).some(isMe) &&
      _("You are excused from this round."));
  return h(
    "section.card.row.spread.personal",
    h(
      "div",
      h("h2", _("You are in")),
      why && h("p", why),
      h("p.muted", _("When a game is drawn for you, it opens by itself.")),
    ),
    withdrawButton(live),
  );
}

function nextGame(live, { round, matchId, entrants }) {
  const opponents = entrants.filter((entrant) => !live.isMe(entrant));
  const names = listed(opponents.map((entrant) => nameInLine(live.who(entrant))));
  const opening =
    opponents.length > 1
      ? _("It opens as soon as you are all free.")
      : _("It opens as soon as you are both free.");
  return h(
    "section.card.row.spread.personal",
    h(
      "div",
      h("h2", _("Your next game")),
      h("p", withNames(dotted(roundName(live.tournament, round), names))),
      !matchId && h("p.muted", opening),
    ),
    h(
      "div.row",
      withdrawButton(live),
      matchId && h("a.button.primary", { href: matchPath(matchId) }, _("Play")),
    ),
  );
}
