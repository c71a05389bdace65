// The lobby's matches: the viewer's own, those to join, and those to watch.

import { gameOf } from "../games/catalogue.js";
import { joinMatch } from "../match/invitation.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { nameInLine } from "../ui/players.js";
import { _, clockName, date, dotted, ngettext } from "../ui/text.js";
import { inviteCodeBox } from "./invite-code.js";
import { badge, entry, list } from "./list.js";
import { turnTo } from "./overview.js";

const MOST_NAMES = 4;

/** On a phone the list is far down, so what waits for the viewer is also said at the top. */
export function callToMove({ myTurn: { nodes } }) {
  const words = ngettext(
    "Your turn in {count} match",
    "Your turn in {count} matches",
    nodes.length,
  );
  return (
    nodes.length > 0 && h("a.card.call", { href: matchPath(nodes[0].id) }, words, icon("forward"))
  );
}

export function myMatches({ myTurn, theirTurn, unstarted, finished, extent }) {
  const matches = [myTurn, theirTurn, unstarted, finished].flatMap(({ nodes }) => nodes);
  const entries = matches.map((match) => entry(linked(match), standing(match)));
  return entries.length > 0 && list({ title: _("My matches"), entries }, pager(finished, extent));
}

function pager({ pageInfo: { hasNextPage, endCursor } }, { history }) {
  const turn = (label, isPossible, cursors) =>
    button(
      label,
      () => void attempt(() => isPossible && turnTo({ history: cursors })),
      ".bare.small",
      {
        "aria-disabled": !isPossible,
      },
    );
  return (
    (hasNextPage || history.length > 0) &&
    h(
      "div.row.spread.more",
      turn([icon("back"), _("Newer")], history.length > 0, history.slice(0, -1)),
      turn([_("Older"), icon("forward")], hasNextPage, [...history, endCursor]),
    )
  );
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
const linked = (match) => ({ ...described(match), href: matchPath(match.id) });

function described({ id, game, seats, mySeat, clock, status, endedAt }) {
  const taken = seats.filter((seat) => seat.player);
  const others = taken.filter(({ index }) => index !== mySeat);
  const seating = status === "OPEN" && `${taken.length}/${seats.length}`;
  return {
    id,
    game: gameOf(game),
    title: namesOf(others) || _("Waiting for players"),
    detail: dotted(gameOf(game).name, endedAt ? date(endedAt) : clockName(clock), seating),
  };
}

function namesOf(seats) {
  const names = seats.map(({ player }) => nameInLine(player));
  if (names.length <= MOST_NAMES) return names.join(" – ");
  return `${names.slice(0, 2).join(" – ")} +${names.length - 2}`;
}

function standing({ status, toMove, mySeat, seats }) {
  if (toMove.includes(mySeat)) return badge(_("Your turn"), true);
  const { out, result } = seats[mySeat];
  if (result) return badge({ WON: _("Won"), DRAWN: _("Draw"), LOST: _("Lost") }[result]);
  // Those who are still in may play on.
  if (out) return badge(_("Lost"));
  return status === "ACTIVE" && badge(_("Their turn"));
}
