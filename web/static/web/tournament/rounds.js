// One round's games at a time, and the playoffs.

import { h } from "../ui/dom.js";
import { button, iconButton } from "../ui/forms.js";
import { matchPath } from "../ui/links.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted, listed } from "../ui/text.js";
import { folded } from "./folding.js";
import { tableOf } from "./tables.js";
import { entrantName, groupName, roundHeading, roundName } from "./words.js";

const GAMES_SHOWN = 64;

export function round(live) {
  const { rounds, roundCount } = live.tournament;
  if (!rounds.length) return null;
  const [{ number, pairings }] = rounds;
  const { title, stage } = roundHeading(live.tournament, rounds[0]);
  const [games, more] = folded(live, "allGames", pairings, GAMES_SHOWN, (it) => isMine(live, it));
  const turn = (name, label, step) =>
    iconButton(name, label, () => live.turnTo(live.roundNumber + step), {
      "aria-disabled": number + step < 1 || number + step > roundCount,
    });
  return h(
    "section.card.round",
    h(
      "div.row.spread.unbroken",
      h("h2", { "aria-live": "polite" }, title, stage && h("small.muted", stage)),
      h(
        "div.row.unbroken",
        turn("back", _("Previous round"), -1),
        turn("forward", _("Next round"), 1),
      ),
    ),
    h(
      "ul.rows",
      games.map((game) => pairing(live, game)),
    ),
    more,
    whoSitsOut(live, rounds[0]).map((words) => h("p.muted", words)),
  );
}

export function excusedFrom({ standings }, { number, playoffStage, isKnockout }) {
  if (playoffStage || isKnockout) return [];
  const isExcused = ({ withdrawn, excusedRounds }) => !withdrawn && excusedRounds.includes(number);
  return standings.map(({ entrant }) => entrant).filter(isExcused);
}

/** In a Swiss, a rest scores and an excused round does not. */
export function whoSitsOut(live, round) {
  const { resting, playoffStage } = round;
  const excused = excusedFrom(live.tournament, round);
  const names = (entrants) => ({ name: listed(entrants.map((it) => nameInLine(live.who(it)))) });
  const rests =
    live.tournament.format === "SWISS" && !playoffStage
      ? _("Resting, for full points: {name}", names(resting))
      : _("Resting: {name}", names(resting));
  return [resting.length && rests, excused.length && _("Excused: {name}", names(excused))]
    .filter(Boolean)
    .map(withNames);
}

/** Online, nobody waits for a round's slowest game. */
export function playingInOtherRounds(live) {
  const isElsewhere = ({ status, round }) =>
    status === "PLAYING" && round !== live.tournament.rounds[0]?.number;
  const all = live.tournament.nextGames.filter(isElsewhere);
  const [games, more] = folded(live, "allInPlay", all, GAMES_SHOWN, (it) => isMine(live, it));
  const ofRound = (number) => [
    h("h3.muted", roundName(live.tournament, number)),
    h(
      "ul.rows",
      games.filter(({ round }) => round === number).map((game) => pairing(live, game)),
    ),
  ];
  const numbers = [...new Set(games.map(({ round }) => round))];
  return (
    games.length > 0 &&
    h("section.card.ahead", h("h2", _("Being played now")), numbers.map(ofRound), more)
  );
}

const isMine = (live, { entrants }) => entrants.some((entrant) => live.isMe(entrant));

function pairing(live, game) {
  const { table, matchId } = game;
  return h(
    "li",
    { class: { mine: isMine(live, game) } },
    h(
      matchId ? "a.pairing" : "div.pairing",
      { href: matchId && matchPath(matchId) },
      h("span.muted", h("span.unseen", _("Table"), " "), table),
      sides(live, game),
    ),
  );
}

/** Both names, with the score between them. A larger table has a line for each seat. */
export function sides(live, game) {
  if (game.entrants.length > 2) return seating(live, game);
  const { status, points, absentSeats } = game;
  const [first, second] = game.entrants;
  const side = (look, entrant, own, other) =>
    h(`span${look}`, { class: { victor: own > other } }, entrantName(live.who(entrant)));
  const [left, right] = status === "VOID" ? [] : (points ?? []);
  return [
    side(".first", first, left, right),
    score(status, points, absentSeats.length > 0),
    side("", second, right, left),
  ];
}

function seating(live, { status, points, absentSeats, entrants }) {
  const scores = status === "VOID" ? null : points;
  const isBest = (own) => own === Math.max(...scores) && own > Math.min(...scores);
  const seat = (entrant, index) =>
    h(
      "span.place",
      { class: { victor: scores && isBest(scores[index]) } },
      h("span", entrantName(live.who(entrant))),
      " ",
      absentSeats.includes(index) && h("small.muted", _("forfeit"), " "),
      scores && h("span.result", scores[index], " "),
    );
  return h("span.seating", h("span", entrants.map(seat)), !scores && score(status, null));
}

function score(status, points, forfeit) {
  if (status === "PLAYING") return h("span.badge.lively", _("live"));
  if (status === "VOID") return h("span.badge", _("void"));
  if (!points) return h("span.result.muted", "–");
  return h("span.result", points.join(" : "), forfeit && h("small.muted", _("forfeit")));
}

export function playoffs(live) {
  const standing = live.tournament.playoffs.filter(
    ({ isVoid, isKnockout }) => !isVoid && !isKnockout,
  );
  return (
    standing.length > 0 &&
    h(
      "section.card.playoffs",
      h("h2", _("Playoffs")),
      standing.map((some) => playoff(live, some)),
    )
  );
}

function playoff(live, { stage, isOver, scores, roundNumbers }) {
  const isIn = ({ entrant }) => scores.some((score) => score.entrant.id === entrant.id);
  const { group } = live.who(scores[0].entrant);
  const first = tableOf(live.tournament, group).findIndex(isIn) + 1;
  const places = _("Places {first}–{last}", { first, last: first + scores.length - 1 });
  const line = ({ entrant, points }) =>
    h("li.row.spread.unbroken", h("span", entrantName(live.who(entrant))), h("strong", points));
  return h(
    "div",
    h(
      "div.row.spread",
      h(
        "h3.muted",
        dotted(
          group && groupName(group),
          places,
          _("Stage {stage}", { stage }),
          isOver ? _("Finished") : _("In progress"),
        ),
      ),
      roundNumbers.length > 0 &&
        button(
          _("Round {number}", { number: roundNumbers[0] }),
          () => live.turnTo(roundNumbers[0]),
          ".link.small",
        ),
    ),
    h("ul", [...scores].sort((a, b) => b.points - a.points).map(line)),
  );
}
