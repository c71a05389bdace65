// What a player can do beside moving: abort, resign, agree a draw, and ask for a rematch.

import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath, tournamentPath } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { _, listed } from "../ui/text.js";

const RESIGNING = {
  question: _("Resign this match?"),
  consequence: _("It counts as a loss."),
  verb: _("Resign"),
};

const AGREEING = {
  question: _("Agree to a draw?"),
  consequence: _("The match ends once everyone still in has agreed."),
  verb: _("Agree"),
};

export function actions(live, nextMatchId) {
  const act = (mutation) => () => attempt(() => live.act(mutation));
  const [offer, ...buttons] = choices(live, act, nextMatchId);
  const looks = { class: { asking: awaitsAnswer(live) } };
  return h(
    "div.actions",
    looks,
    h("p.offer", { role: "status" }, offer),
    h("div.row.even", buttons),
  );
}

function awaitsAnswer({ match, isOver }) {
  const { mySeat, drawOffers, rematchOffers, rematchId, seats } = match;
  if (mySeat === null || (isOver ? rematchId : seats[mySeat].out)) return false;
  const offers = isOver ? rematchOffers : drawOffers;
  return offers.length > 0 && !offers.includes(mySeat);
}

/** A sentence on what is being offered, if anything is, and then the buttons. */
function choices(live, act, nextMatchId) {
  const { mySeat, seats, tournamentId } = live.match;
  if (!live.isOver && mySeat !== null && !seats[mySeat].out) return inPlay(live, act);
  if (tournamentId) return onwards(tournamentId, nextMatchId);
  return live.isOver ? afterwards(live, act, nextMatchId) : [];
}

function inPlay(live, act) {
  const { canAbort, drawOffers, mySeat, seats } = live.match;
  const leave = canAbort
    ? button([icon("close"), _("Abort")], act("abortMatch"), "", { key: "abort" })
    : button([icon("flag"), _("Resign")], () => confirmFirst(RESIGNING, act("resign")));
  if (drawOffers.includes(mySeat)) {
    return [_("You have offered a draw."), leave, button(_("Take it back"), act("declineDraw"))];
  }
  if (drawOffers.length) {
    // The offer may appear under a finger that was on its way to the board.
    const accept = () => confirmFirst(AGREEING, act("offerDraw"));
    return [
      _("Draw offered by {name}.", { name: names(live, drawOffers) }),
      button(_("Decline"), act("declineDraw"), "", { key: "decline" }),
      button(_("Accept the draw"), accept, ".primary", { key: "accept" }),
    ];
  }
  const mayDraw = live.game.allowsDraws && seats.every((seat) => seat.out || !seat.player.isBot);
  return [null, leave, mayDraw && button(_("Offer a draw"), act("offerDraw"))];
}

function afterwards(live, act, nextMatchId) {
  const { mySeat, rematchId, rematchOffers } = live.match;
  const lobby = nextMatchId
    ? h("a.button", { href: matchPath(nextMatchId) }, _("Next match"))
    : h("a.button", { href: "/" }, _("Lobby"));
  if (rematchId) {
    return [
      null,
      h("a.button.primary", { href: matchPath(rematchId) }, _("Go to the rematch")),
      lobby,
    ];
  }
  if (mySeat === null) return [];
  if (rematchOffers.includes(mySeat)) {
    const takeBack = button(_("Take it back"), act("declineRematch"));
    return [_("You have asked for a rematch."), takeBack, lobby];
  }
  if (rematchOffers.length) {
    return [
      _("Rematch offered by {name}.", { name: names(live, rematchOffers) }),
      button(_("Accept the rematch"), act("offerRematch"), ".primary"),
      button(_("Decline"), act("declineRematch")),
    ];
  }
  return [null, button(_("Rematch"), act("offerRematch"), ".primary"), lobby];
}

function onwards(tournamentId, nextMatchId) {
  const href = tournamentPath(tournamentId);
  return [
    null,
    nextMatchId && h("a.button.primary", { href: matchPath(nextMatchId) }, _("Next match")),
    h("a.button", { href }, icon("cup"), _("Back to the tournament")),
  ];
}

const names = (live, seats) => listed(seats.map((seat) => live.nameOf(seat)));
