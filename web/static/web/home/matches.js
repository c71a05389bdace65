// The lobby's matches: the viewer's own, those to join, and those to watch.

import { query } from "../api/http.js";
import { GAMES } from "../games.js";
import { joinMatch } from "../match/waiting.js";
import { h } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { matchPath, tournamentPath } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { _, clockName, dotted, ngettext } from "../ui/text.js";
import { badge, entry, list } from "./list.js";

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

export function myMatches({ myTurn, theirTurn, unstarted, finished }) {
  const matches = [myTurn, theirTurn, unstarted, finished].flatMap(({ nodes }) => nodes);
  const entries = matches.map((match) => entry(linked(match), standing(match)));
  return entries.length > 0 && list({ title: _("My matches"), entries });
}

export function openMatches({ lobby }) {
  const join = ({ id }) => button(_("Join"), () => attempt(() => joinMatch({ id })), ".small");
  const code = _("Invite code");
  const input = { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" };
  return list(
    {
      title: _("Open matches"),
      entries: ofOthers(lobby).map((match) => entry(described(match), join(match))),
      empty: _("Nobody is waiting for an opponent just now."),
    },
    form(
      openByCode,
      h(
        "div.row.unbroken",
        h("input", { ...input, placeholder: code, "aria-label": code }),
        submit(_("Use the code"), ""),
      ),
    ),
  );
}

export function liveMatches({ live }) {
  const entries = ofOthers(live).map((match) => entry(linked(match), badge(_("Watch"))));
  return entries.length > 0 && list({ title: _("Being played now"), entries });
}

const ofOthers = ({ nodes }) => nodes.filter((match) => match.mySeat === null);
const linked = (match) => ({ ...described(match), href: matchPath(match.id) });

function described({ id, game, seats, mySeat, clock, status }) {
  const taken = seats.filter((seat) => seat.player);
  const others = taken.filter((seat) => seat.index !== mySeat).map((seat) => seat.player.name);
  const seating = status === "OPEN" && `${taken.length}/${seats.length}`;
  return {
    id,
    game: GAMES[game],
    title: others.join(" – ") || _("Waiting for players"),
    detail: dotted(GAMES[game].name, clockName(clock), seating),
  };
}

function standing({ status, toMove, mySeat, outcome }) {
  if (toMove.includes(mySeat)) return badge(_("Your turn"), true);
  if (!outcome) return status === "ACTIVE" && badge(_("Their turn"));
  if (outcome.winner === null && outcome.reason !== "FORFEIT") return badge(_("Draw"));
  return badge(outcome.winner === mySeat ? _("Won") : _("Lost"));
}

/** A code is a private tournament's or a match's, and looks the same. */
async function openByCode({ code }) {
  const { tournamentByCode: found } = await query(
    "query ($code: String!) { tournamentByCode(inviteCode: $code) { id inviteCode } }",
    { code },
  );
  if (found) location.assign(tournamentPath(found.id, found.inviteCode));
  else await joinMatch({ code });
}
