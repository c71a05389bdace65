// The players, each with a clock while the match runs and points once it is over.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { _, ngettext } from "../ui/text.js";

const WHY_OUT = {
  FALSE_CLAIM: _("False claim"),
  RESIGNATION: _("Resigned"),
  TIMEOUT: _("Out of time"),
};
const HOUR = 3600;
const DAY = 24 * HOUR;
const LITTLE_TIME = 20;

export function seats(live) {
  const { seats, toMove, mySeat, outcome } = live.match;
  return seats.map((seat) =>
    h(
      "li.seat",
      { class: { moving: toMove.includes(seat.index), won: outcome?.winner === seat.index } },
      h(
        "span.player",
        icon(seat.player.isBot ? "bot" : "person"),
        h("bdi.name", seat.player.name),
        seat.index === mySeat && h("span.muted", _("(you)")),
      ),
      outcome
        ? score(seat)
        : seat.out
          ? h("span.muted", WHY_OUT[seat.outReason] ?? _("Out"))
          : clock(live.secondsLeft(seat)),
    ),
  );
}

function clock(seconds) {
  const props = { role: "timer", class: { low: seconds < LITTLE_TIME } };
  return h("span.figure", props, timeLeft(Math.ceil(seconds)));
}

function timeLeft(seconds) {
  if (seconds > DAY) return ngettext("{count} day", "{count} days", Math.round(seconds / DAY));
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

function score({ points, ratingChange }) {
  return h(
    "span.score",
    points !== null && h("span.figure", ngettext("{count} pt", "{count} pts", points)),
    ratingChange && rating(ratingChange),
  );
}

function rating({ before, after }) {
  const change = `${after < before ? "−" : "+"}${Math.abs(after - before)}`;
  return h("span.muted", { title: _("Rating") }, `${after} (${change})`);
}
