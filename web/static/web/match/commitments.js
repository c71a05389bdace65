// Checks, without trusting the server, that no fleet or card changed during a match.

import { recall, remember } from "../api/storage.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { withNames } from "../ui/players.js";
import { _ } from "../ui/text.js";
import { sha256 } from "./sha256.js";

const MATCHES_KEPT = 100;

/** Commitments as this browser first saw them in play, by match and then by seat. */
let seen = { ...recall("commitments") };

export function noteCommitments({ id, status, seats }) {
  const isNew = ({ index, commitment }) => commitment && !seen[id]?.[index];
  if (status !== "ACTIVE" || !seats.some(isNew)) return;
  const all = { ...seen, ...recall("commitments") };
  all[id] = seats.map(({ index, commitment }) => all[id]?.[index] ?? commitment);
  seen = Object.fromEntries(Object.entries(all).slice(-MATCHES_KEPT));
  remember("commitments", seen);
}

export function fairPlay(live) {
  const earlier = seen[live.match.id] ?? [];
  const committed = live.match.seats.filter((seat) => seat.commitment || earlier[seat.index]);
  if (!committed.length) return null;
  return h(
    "section.card.findings",
    h("h2", _("Fair play")),
    h(
      "ul",
      committed.map((seat) => finding(live, seat, earlier[seat.index])),
    ),
  );
}

function finding(live, seat, earlier) {
  const commitment = earlier ?? seat.commitment;
  const secret = seat.secret ?? "";
  const text = secret.slice(secret.indexOf(":") + 1);
  const holds = sha256(secret) === commitment && live.game.bearsOut(live, seat.index, text);
  const good = earlier
    ? _("Matches the commitment that this browser saw during play.")
    : _("Matches its commitment, which this browser did not see during play.");
  return h(
    "li",
    h(
      `details.${holds ? "holds" : "broken"}`,
      h(
        "summary",
        icon(holds ? "check" : "close"),
        h("span", withNames(live.nameOf(seat.index))),
        h("span.muted", holds ? good : _("Does not match its commitment!")),
      ),
      h("code", `SHA-256(${secret}) ${sha256(secret) === commitment ? "=" : "≠"} ${commitment}`),
    ),
  );
}
