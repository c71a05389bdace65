// Checks, without trusting the server, that no secret and no seed changed during a match.

import { recall, remember } from "../api/storage.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { withNames } from "../ui/players.js";
import { _ } from "../ui/text.js";
import { sha256 } from "./sha256.js";

const MATCHES_KEPT = 100;

/** Commitments as this browser first saw them in play, by match: each seat's, then the seed's. */
let seen = { ...recall("commitments") };

const commitmentsOf = ({ seats, seedCommitment }) => [
  ...seats.map((seat) => seat.commitment),
  seedCommitment,
];

export function noteCommitments(match) {
  const { id, status } = match;
  const isNew = (commitment, index) => commitment && !seen[id]?.[index];
  if (status !== "ACTIVE" || !commitmentsOf(match).some(isNew)) return;
  const all = { ...seen, ...recall("commitments") };
  all[id] = commitmentsOf(match).map((commitment, index) => all[id]?.[index] ?? commitment);
  seen = Object.fromEntries(Object.entries(all).slice(-MATCHES_KEPT));
  remember("commitments", seen);
}

export function fairPlay(live, table) {
  const { match, game } = live;
  const ofSeat = ({ index, secret }) => ({
    title: live.nameOf(index),
    secret: secret ?? "",
    fitsPlay: (secret) =>
      !game.board.get("checkSecret") ||
      game.board.ask("checkSecret", (check) =>
        check(table, index, secret.slice(secret.indexOf(":") + 1)),
      ),
  });
  const ofSeed = { title: _("Random seed"), secret: match.seed ?? "", fitsPlay: () => true };
  const now = commitmentsOf(match);
  const findings = [...match.seats.map(ofSeat), ofSeed]
    .map((subject, index) => ({ ...subject, now: now[index], earlier: seen[match.id]?.[index] }))
    .filter(({ now, earlier }) => now || earlier);
  if (!findings.length) return null;
  return h("section.card.findings", h("h2", _("Fair play")), h("ul", findings.map(finding)));
}

function finding({ title, secret, fitsPlay, now, earlier }) {
  const commitment = earlier ?? now;
  const holds = sha256(secret) === commitment && fitsPlay(secret);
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
        h("span", withNames(title)),
        h("span.muted", holds ? good : _("Does not match its commitment!")),
      ),
      h("code", `SHA-256(${secret}) ${sha256(secret) === commitment ? "=" : "≠"} ${commitment}`),
    ),
  );
}
