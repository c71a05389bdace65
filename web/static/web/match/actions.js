// What a player can do beside moving: abort, resign, offer a draw, and ask for a rematch.

import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath, tournamentPath } from "../ui/links.js";
import { _ } from "../ui/text.js";

const ABORTING = {
  question: _("Abort this match?"),
  consequence: _("It ends for everyone, with no result. The others will see who aborted it."),
  verb: _("Abort"),
};

const RESIGNING = {
  question: _("Resign this match?"),
  consequence: _("It counts as a loss."),
  verb: _("Resign"),
};

export function actions(live, nextMatchId) {
  return h("div.actions.row.even", choices(live, nextMatchId));
}

function choices(live, nextMatchId) {
  const { tournamentId } = live.match;
  if (live.isPlaying) return inPlay(live);
  if (tournamentId) return onwards(tournamentId, nextMatchId);
  return live.isOver ? afterwards(live, nextMatchId) : [];
}

function inPlay(live) {
  const { canAbort, drawOffers, mySeat, seats } = live.match;
  const ask = (question, mutation) => () => confirmFirst(question, () => live.act(mutation));
  const leave = canAbort
    ? button([icon("close"), _("Abort")], ask(ABORTING, "abortMatch"), "", { key: "abort" })
    : button([icon("flag"), _("Resign")], ask(RESIGNING, "resign"));
  if (drawOffers.includes(mySeat)) {
    return [leave, button(_("Take it back"), () => live.act("declineDraw"))];
  }
  const mayDraw = live.game.allowsDraws && seats.every((seat) => seat.out || !seat.player.isBot);
  const offer = () => live.act("offerDraw");
  return [leave, mayDraw && !drawOffers.length && button(_("Offer a draw"), offer)];
}

function afterwards(live, nextMatchId) {
  const { mySeat, rematchId, rematchOffers } = live.match;
  const lobby = nextMatchId
    ? h("a.button", { href: matchPath(nextMatchId) }, _("Next match"))
    : h("a.button", { href: "/" }, _("Lobby"));
  if (rematchId) {
    return [h("a.button.primary", { href: matchPath(rematchId) }, _("Go to the rematch")), lobby];
  }
  if (mySeat === null) return [];
  if (rematchOffers.includes(mySeat)) {
    return [button(_("Take it back"), () => live.act("declineRematch")), lobby];
  }
  const offer = () => live.act("offerRematch");
  return [!rematchOffers.length && button(_("Rematch"), offer, ".primary"), lobby];
}

function onwards(tournamentId, nextMatchId) {
  const href = tournamentPath(tournamentId);
  return [
    nextMatchId && h("a.button.primary", { href: matchPath(nextMatchId) }, _("Next match")),
    h("a.button", { href }, icon("cup"), _("Back to the tournament")),
  ];
}
