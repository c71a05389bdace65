// Says where a match stands: whose turn it is, or how it ended.

import { h } from "../ui/dom.js";
import { _, listed } from "../ui/text.js";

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

export function headline(live) {
  const { status, toMove } = live.match;
  if (status === "OPEN") return _("Waiting for players");
  if (live.isOver) return result(live.match);
  if (live.isMyTurn) return live.game.callToMove(live.match);
  return _("Waiting for {name}", { name: listed(toMove.map((seat) => live.nameOf(seat))) });
}

export function result({ status, outcome, mySeat, seats }) {
  if (status === "ABORTED") return _("Match aborted");
  if (outcome.winner === null) return outcome.reason === "FORFEIT" ? _("Nobody wins") : _("Draw");
  if (outcome.winner === mySeat) return _("You win!");
  return _("{name} wins", { name: seats[outcome.winner].player.name });
}

export function status(live, hint) {
  return h(
    "div.status",
    { role: "status", class: { mine: live.isMyTurn } },
    h("h1.name", headline(live)),
    h("p.muted", detail(live, hint)),
  );
}

function detail(live, hint) {
  const { outcome, mySeat, seats } = live.match;
  if (outcome) return REASONS[outcome.reason];
  if (mySeat === null) return _("You are watching. Secrets stay hidden until the end.");
  return seats[mySeat].out ? _("You are out. The others play on.") : hint;
}
