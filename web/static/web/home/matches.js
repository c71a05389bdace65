// The lobby's matches: the viewer's own, those to join, and those to watch.

import { joinMatch } from "../match/invitation.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath } from "../ui/links.js";
import { _, ngettext } from "../ui/text.js";
import { inviteCodeBox } from "./invite-code.js";
import { badge, entry, list, pager } from "./list.js";
import { described, linked, resultBadge } from "./match-line.js";
import { turnTo } from "./overview.js";

/** On a phone the list is far down, so what waits for the viewer is also said at the top. */
export function callToMove({ myTurnCount, playing }) {
  const words = ngettext("Your turn in {count} match", "Your turn in {count} matches", myTurnCount);
  const [mostUrgent] = playing.nodes;
  return (
    myTurnCount > 0 &&
    mostUrgent &&
    h("a.card.call", { href: matchPath(mostUrgent.id) }, words, icon("forward"))
  );
}

export function myMatches({ playing, unstarted, finished, extent }) {
  const matches = [playing, unstarted, finished].flatMap(({ nodes }) => nodes);
  const entries = matches.map((match) => entry(linked(match), standing(match)));
  const pages = pager(finished, extent.history, (history) => turnTo({ history }));
  return entries.length > 0 && list({ title: _("My matches"), entries }, pages);
}

export function openMatches({ lobby }) {
  const join = ({ id }) => button(_("Join"), () => joinMatch({ id }), ".small");
  return list(
    {
      title: _("Open matches"),
      entries: ofOthers(lobby).map((match) => entry(described(match), join(match))),
      empty: _("Nobody is waiting for an opponent just now."),
    },
    inviteCodeBox(),
  );
}

export function liveMatches({ live }) {
  const entries = ofOthers(live).map((match) => entry(linked(match), badge(_("Watch"))));
  return entries.length > 0 && list({ title: _("Being played now"), entries });
}

const ofOthers = ({ nodes }) => nodes.filter((match) => match.mySeat === null);

function standing({ status, toMove, mySeat, seats }) {
  if (toMove.includes(mySeat)) return badge(_("Your turn"), true);
  return resultBadge(seats[mySeat]) || (status === "ACTIVE" && badge(_("Their turn")));
}
