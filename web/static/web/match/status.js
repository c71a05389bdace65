// Says where a match stands: whose turn it is, or how it ended.

import { isOnline } from "../api/connection.js";
import { endingLabel } from "../games/catalogue.js";
import { h } from "../ui/dom.js";
import { codeInAddress } from "../ui/links.js";
import { withNames } from "../ui/players.js";
import { _, listed } from "../ui/text.js";
import { answers, offerInWords } from "./offers.js";

const REASONS = {
  RESIGNATION: _("By resignation."),
  TIMEOUT: _("Time ran out."),
  MOVE_LIMIT: _("The move limit was reached."),
  AGREEMENT: _("By agreement."),
  FORFEIT: _("By forfeit."),
  ABORTED: _("It has no result."),
};

const WHY_I_AM_OUT = {
  RESIGNATION: _("You resigned."),
  TIMEOUT: _("Your time ran out."),
};

/** The server ends a match about a second after the deadline. */
const OVERDUE = -4;

/** Plain text, for the tab's title too. */
export function headline(live, surface) {
  const { status, toMove } = live.match;
  if (status === "OPEN") return _("Waiting for players");
  if (live.isOver) return result(live);
  if (live.sending?.isLate) return _("Sending your move…");
  if (live.isMyTurn) return surface.prompt().headline || _("Your turn");
  return _("Waiting for {name}", { name: listed(toMove.map((seat) => live.nameOf(seat))) });
}

function result(live) {
  const { status, mySeat, seats } = live.match;
  if (status === "ABORTED") return _("Match aborted");
  if (seats.some((seat) => seat.result === "DRAWN")) {
    return seats[mySeat]?.result === "LOST" ? _("The others drew") : _("Draw");
  }
  const winners = seats.filter((seat) => seat.result === "WON").map((seat) => seat.index);
  if (!winners.length) return live.game.isCooperative ? _("Everybody loses") : _("Nobody wins");
  if (winners.length === seats.length) return _("Everybody wins!");
  const others = winners.filter((seat) => seat !== mySeat);
  const names = listed(others.map((seat) => live.nameOf(seat)));
  if (!others.length) return _("You win!");
  if (winners.includes(mySeat)) return _("You win, with {names}!", { names });
  return others.length > 1 ? _("{names} win", { names }) : _("{name} wins", { name: names });
}

export function status(live, surface) {
  const warning = live.mayMove && surface.prompt().warning;
  return h(
    "div.status",
    { class: { mine: live.mayMove } },
    h(
      "div",
      { role: "status" },
      h("h1.name", withNames(headline(live, surface))),
      h("p.muted", { class: { grave: warning } }, withNames(warning || detail(live, surface))),
    ),
    answers(live),
  );
}

/** How a match that is over came to its end. */
export function ending(live) {
  const { outcome, abortedBy, mySeat, seats, status } = live.match;
  if (abortedBy === null) {
    // At a larger table, the viewer may have gone out long before the end.
    const own = status === "FINISHED" && seats.length > 2 && whyIAmOut(live);
    if (own && seats[mySeat].outReason === outcome.reason) return own;
    return sentences(REASONS[outcome.reason] ?? ownEnding(live.game, outcome.reason, false), own);
  }
  if (abortedBy === mySeat) return _("You aborted it. It has no result.");
  return _("Aborted by {name}. It has no result.", { name: live.nameOf(abortedBy) });
}

function whyIAmOut({ game, match: { seats, mySeat } }) {
  const reason = seats[mySeat]?.outReason;
  return reason in REASONS ? WHY_I_AM_OUT[reason] : reason && ownEnding(game, reason, true);
}

function ownEnding(game, reason, isMine) {
  const sentence = game.board.ask("ending", (ending) => ending(reason, isMine));
  return String(sentence ?? endingLabel(game, reason).replace(/[^.!?]$/, "$&."));
}

function detail(live, surface) {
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
    return sentences(whyIAmOut(live), _("You are out. The others play on."));
  }
  const { hint, isMidMove } = surface.prompt();
  return (!isMidMove && offerInWords(live)) || hint;
}

const sentences = (...parts) => parts.filter(Boolean).join(" ");
