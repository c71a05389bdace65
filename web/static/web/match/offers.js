// Offers of a draw and of a rematch: where they stand, in words, and the buttons that answer them.

import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, iconButton } from "../ui/forms.js";
import { _, listed } from "../ui/text.js";

const AGREEING = {
  question: _("Agree to a draw?"),
  consequence: _("The match ends once everyone still in has agreed."),
  verb: _("Agree"),
};

const DRAW = {
  mine: _("You have offered a draw."),
  theirs: (name) => _("Draw offered by {name}.", { name }),
  declinedByMe: _("You have declined the draw."),
  declined: (name) => _("Draw declined by {name}.", { name }),
  withdrawn: (name) => _("{name} no longer offers a draw.", { name }),
  lapsed: _("The offer of a draw has lapsed."),
};

const REMATCH = {
  mine: _("You have asked for a rematch."),
  theirs: (name) => _("Rematch offered by {name}.", { name }),
  declinedByMe: _("You have declined the rematch."),
  declined: (name) => _("Rematch declined by {name}.", { name }),
  withdrawn: (name) => _("{name} no longer wants a rematch.", { name }),
  lapsed: _("The offer of a rematch has lapsed."),
};

/** Null for a viewer who has no say. `voters` are the seats that must all agree. */
function negotiation({ match, isOver, isPlaying }) {
  if (isPlaying) {
    return {
      words: DRAW,
      offers: match.drawOffers,
      declinedBy: match.drawDeclinedBy,
      offeredBy: match.drawOfferedBy,
      voters: match.seats.filter((seat) => !seat.out),
    };
  }
  if (!isOver || match.mySeat === null || match.rematchId) return null;
  return {
    words: REMATCH,
    offers: match.rematchOffers,
    declinedBy: match.rematchDeclinedBy,
    offeredBy: match.rematchOfferedBy,
    voters: match.seats.filter((seat) => !seat.player.isBot),
  };
}

export function offerInWords(live) {
  const state = negotiation(live);
  if (!state) return null;
  const { words, offers, declinedBy, offeredBy, voters } = state;
  const { mySeat } = live.match;
  const names = (seats) => listed(seats.map((seat) => live.nameOf(seat)));
  if (offers.includes(mySeat)) {
    const awaited = voters.map(({ index }) => index).filter((seat) => !offers.includes(seat));
    if (!awaited.length) return words.mine;
    return `${words.mine} ${_("Yet to answer: {names}.", { names: names(awaited) })}`;
  }
  if (offers.length) return words.theirs(names(offers));
  if (declinedBy === null) return live.haveOffersLapsed ? words.lapsed : null;
  const wasOwn = offeredBy.includes(declinedBy);
  if (declinedBy === mySeat)
    return wasOwn ? _("You have taken your offer back.") : words.declinedByMe;
  return (wasOwn ? words.withdrawn : words.declined)(live.nameOf(declinedBy));
}

/** Null unless the viewer's answer is awaited. */
export function answers(live) {
  const { offers } = negotiation(live) ?? {};
  if (!offers?.length || offers.includes(live.match.mySeat)) return null;
  const decline = () => live.act(live.isOver ? "declineRematch" : "declineDraw");
  // The offer may appear under a finger that was on its way to the board.
  const [label, accept] = live.isOver
    ? [_("Accept the rematch"), () => live.act("acceptRematch")]
    : [_("Accept the draw"), () => confirmFirst(AGREEING, () => live.act("acceptDraw"))];
  return h(
    "div.answers",
    button(label, accept, ".primary.small"),
    iconButton("close", _("Decline"), decline),
  );
}
