// Says where a match stands: whose turn it is, or how it ended.

import { isOnline } from "../api/connection.js";
import { h } from "../ui/dom.js";
import { codeInAddress } from "../ui/links.js";
import { withNames } from "../ui/players.js";
import { _, listed } from "../ui/text.js";
import { answers, offerInWords } from "./offers.js";

const REASONS = {
  FLEET_SUNK: _("The whole fleet is sunk."),
  CODE_MADE: _("The code is made."),
  FALSE_CLAIM: _("A false claim decided it."),
  RESIGNATION: _("By resignation."),
  TIMEOUT: _("Time ran out."),
  MOVE_LIMIT: _("The move limit was reached."),
  AGREEMENT: _("By agreement."),
  FORFEIT: _("By forfeit."),
  ABORTED: _("It has no result."),
};

const WHY_I_AM_OUT = {
  FALSE_CLAIM: _("Your claim was false."),
  RESIGNATION: _("You resigned."),
  TIMEOUT: _("Your time ran out."),
};

/** The server ends a match about a second after the deadline. */
const OVERDUE = -4;

/** Plain text, for the tab's title too. */
export function headline(live) {
  const { status, toMove } = live.match;
  if (status === "OPEN") return _("Waiting for players");
  if (live.isOver) return result(live);
  if (live.sending?.isLate) return _("Sending your move…");
  if (live.isMyTurn) return live.game.callToMove(live.match);
  return _("Waiting for {name}", { name: listed(toMove.map((seat) => live.nameOf(seat))) });
}

function result(live) {
  const { status, outcome, mySeat, seats } = live.match;
  if (status === "ABORTED") return _("Match aborted");
  if (outcome.winner === null) {
    if (outcome.reason === "FORFEIT") return _("Nobody wins");
    return seats[mySeat]?.out ? _("The others drew") : _("Draw");
  }
  if (outcome.winner === mySeat) return _("You win!");
  return _("{name} wins", { name: live.nameOf(outcome.winner) });
}

export function status(live, table) {
  const warning = live.mayMove && table.warning();
  return h(
    "div.status",
    { class: { mine: live.mayMove } },
    h(
      "div",
      { role: "status" },
      h("h1.name", withNames(headline(live))),
      h("p.muted", { class: { grave: warning } }, withNames(warning || detail(live, table))),
    ),
    answers(live),
  );
}

/** How a match that is over came to its end. */
export function ending(live) {
  const { outcome, abortedBy, mySeat, seats, status } = live.match;
  if (abortedBy === null) {
    // At a larger table, the viewer may have gone out long before the end.
    const own = status === "FINISHED" && seats.length > 2 && WHY_I_AM_OUT[seats[mySeat]?.outReason];
    if (own && seats[mySeat].outReason === outcome.reason) return own;
    return sentences(REASONS[outcome.reason], own);
  }
  if (abortedBy === mySeat) return _("You aborted it. It has no result.");
  return _("Aborted by {name}. It has no result.", { name: live.nameOf(abortedBy) });
}

function detail(live, table) {
  const { mySeat, seats } = live.match;
  if (live.isOver) return sentences(ending(live), offerInWords(live));
  if (live.sending?.isLate) return _("Your move is waiting, and goes as soon as it can.");
  if (!navigator.onLine && !isOnline()) return _("The clocks may still be running.");
  if (!isOnline()) return _("If the server is down, the clocks get that time back.");
  if (
    seats.some((seat) => seat.deadline && !seat.player.isBot && live.secondsLeft(seat) < OVERDUE)
  ) {
    return _("The server has yet to rule on the clock.");
  }
  if (mySeat === null) {
    return codeInAddress()
      ? _("Every seat is taken, so you are watching.")
      : _("You are watching. Secrets stay hidden until the end.");
  }
  if (seats[mySeat].out) {
    return sentences(WHY_I_AM_OUT[seats[mySeat].outReason], _("You are out. The others play on."));
  }
  const hint = table.hint();
  return (!table.isMidMove && offerInWords(live)) || hint;
}

const sentences = (...parts) => parts.filter(Boolean).join(" ");
