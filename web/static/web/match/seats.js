// The players, each with a clock while the match runs and their own result at the end.

import { isOnline } from "../api/connection.js";
import { endingLabel } from "../games/catalogue.js";
import { h } from "../ui/dom.js";
import { profilePath } from "../ui/links.js";
import { playerLabel } from "../ui/players.js";
import { _, ngettext, number } from "../ui/text.js";

const WHY_OUT = {
  RESIGNATION: _("Resigned"),
  TIMEOUT: _("Out of time"),
  FORFEIT: _("Forfeit"),
};
const HOUR = 3600;
const DAY = 24 * HOUR;
const LITTLE_TIME = 20;

export function seats(live, emotes) {
  const { seats, toMove, mySeat, outcome } = live.match;
  return seats.map((seat) =>
    h(
      "li.seat",
      { class: { moving: toMove.includes(seat.index), won: seat.result === "WON" } },
      h(
        "span.player",
        label(seat.player, live),
        seat.index === mySeat ? h("span.you.muted", _("(you)")) : presence(seat, live),
      ),
      emotes.bubble(seat.index),
      outcome ? score(seat, live) : seat.out ? fate(seat, live) : clock(live.secondsLeft(seat)),
    ),
  );
}

/** In play it is no link, which a finger on its way to the board could follow. */
function label(player, { isPlaying }) {
  if (isPlaying || player.botLevel || player.isDeleted) return playerLabel(player);
  return h("a.player", { href: profilePath(player.id) }, playerLabel(player));
}

function presence({ index, out, player }, { connected, isOver }) {
  const isHere = connected[index];
  if (isOver || out || player.botLevel || isHere === undefined || !isOnline()) return null;
  const words = isHere ? _("At the table") : _("Away from the table");
  const props = { role: "img", "aria-label": words, title: words, class: { here: isHere } };
  return h("span.presence", props);
}

/** What happened to this seat, where the match's result does not say it. */
function fate({ index, out, outReason, result }, { game, match: { seats, abortedBy } }) {
  const whyOut = () => WHY_OUT[outReason] ?? (outReason ? endingLabel(game, outReason) : _("Out"));
  const isOneOfWinners =
    result === "WON" && seats.some((seat) => seat.result === "WON" && seat.index !== index);
  const words =
    (out && whyOut()) ||
    (index === abortedBy && _("Aborted it")) ||
    (isOneOfWinners && _("Won")) ||
    (result === "DRAWN" && seats.some((seat) => seat.out) && _("Draw"));
  return words && h("span.fate.muted", words);
}

/** Only the server can say that time is up, so a clock here stops at its last second. */
function clock(seconds) {
  const props = { role: "timer", class: { low: seconds < LITTLE_TIME, stopped: !isOnline() } };
  return h("span.figure", props, timeLeft(Math.max(1, Math.ceil(seconds))));
}

function timeLeft(seconds) {
  if (seconds > DAY) return ngettext("{count} day", "{count} days", Math.round(seconds / DAY));
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

function score(seat, live) {
  const { points, ratingChange } = seat;
  return h(
    "span.score",
    points !== null && h("span.figure", ngettext("{count} pt", "{count} pts", points)),
    seat.score !== null && h("span", _("Score: {score}", { score: number(seat.score) })),
    fate(seat, live),
    ratingChange && rating(ratingChange),
  );
}

function rating({ before, after }) {
  const change = `${after < before ? "−" : "+"}${Math.abs(after - before)}`;
  return h("span.muted", { title: _("Rating") }, `${after} (${change})`);
}
