// A match as one line of a list, from the side of one of its seats.

import { gameOf } from "../games/catalogue.js";
import { matchPath } from "../ui/links.js";
import { nameInLine } from "../ui/players.js";
import { _, clockName, date, dotted, language } from "../ui/text.js";
import { badge } from "./list.js";

const MOST_NAMES = 4;
const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };

export const MATCH_LINE = `
  id game status mySeat toMove endedAt clock { perMoveSeconds initialSeconds incrementSeconds }
  seats { index out result player { id name isGuest } }`;

export const linked = (match, seat) => ({ ...described(match, seat), href: matchPath(match.id) });

export function described(match, seat = match.mySeat) {
  const { id, game, seats, clock, status, endedAt, lastMove } = match;
  const taken = seats.filter(({ player }) => player);
  const others = taken.filter(({ index }) => index !== seat);
  const seating = status === "OPEN" && `${taken.length}/${seats.length}`;
  return {
    id,
    game: gameOf(game),
    title: namesOf(others) || _("Waiting for players"),
    detail: dotted(gameOf(game).name, endedAt ? date(endedAt) : clockName(clock), seating),
    note: lastMove && sinceMove(Date.now() - Date.parse(lastMove.playedAt)),
  };
}

export function resultBadge({ out, result }) {
  if (result) return badge({ WON: _("Won"), DRAWN: _("Draw"), LOST: _("Lost") }[result]);
  // Those who are still in may play on.
  return out && badge(_("Lost"));
}

function namesOf(seats) {
  const names = seats.map(({ player }) => nameInLine(player));
  if (names.length <= MOST_NAMES) return names.join(" – ");
  return `${names.slice(0, 2).join(" – ")} +${names.length - 2}`;
}

function sinceMove(elapsed) {
  const unit = Object.keys(UNITS).find((name) => elapsed >= UNITS[name]);
  if (!unit) return _("Last move just now");
  const when = new Intl.RelativeTimeFormat(language).format(
    -Math.floor(elapsed / UNITS[unit]),
    unit,
  );
  return _("Last move {when}", { when });
}
