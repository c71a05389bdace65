// One round's games at a time, and the playoffs.

import { h } from "../ui/dom.js";
import { button, iconButton } from "../ui/forms.js";
import { matchPath } from "../ui/links.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted, listed } from "../ui/text.js";
import { entrantName, roundName, stageName } from "./words.js";

export function round(live) {
  const { rounds, roundCount } = live.tournament;
  if (!rounds.length) return null;
  const [{ number, playoffStage, pairings, resting }] = rounds;
  const turn = (name, label, step) =>
    iconButton(name, label, () => live.turnTo(live.roundNumber + step), {
      "aria-disabled": number + step < 1 || number + step > roundCount,
    });
  return h(
    "section.card.round",
    h(
      "div.row.spread.unbroken",
      h(
        "h2",
        { "aria-live": "polite" },
        _("Round {number} of {count}", { number, count: roundCount }),
        playoffStage > 0 && h("small.muted", stageName(playoffStage)),
      ),
      h(
        "div.row.unbroken",
        turn("back", _("Previous round"), -1),
        turn("forward", _("Next round"), 1),
      ),
    ),
    h(
      "ul.rows",
      pairings.map((game) => pairing(live, game)),
    ),
    resting.length > 0 && h("p.muted", whoRests(live, resting)),
  );
}

export function whoRests(live, resting) {
  const name = listed(resting.map((entrant) => nameInLine(live.who(entrant))));
  return withNames(_("Resting: {name}", { name }));
}

/** Online, nobody waits for a round's slowest game. */
export function playingInOtherRounds(live) {
  const isElsewhere = ({ status, round }) => status === "PLAYING" && round !== live.roundNumber;
  const games = live.tournament.nextGames.filter(isElsewhere);
  const ofRound = (number) => [
    h("h3.muted", roundName(number)),
    h(
      "ul.rows",
      games.filter(({ round }) => round === number).map((game) => pairing(live, game)),
    ),
  ];
  const numbers = [...new Set(games.map(({ round }) => round))];
  return (
    games.length > 0 &&
    h("section.card.ahead", h("h2", _("Being played now")), numbers.map(ofRound))
  );
}

function pairing(live, game) {
  const { table, matchId, first, second } = game;
  return h(
    "li",
    { class: { mine: live.isMe(first) || live.isMe(second) } },
    h(
      matchId ? "a.pairing" : "div.pairing",
      { href: matchId && matchPath(matchId) },
      h("span.muted", h("span.unseen", _("Table"), " "), table),
      sides(live, game),
    ),
  );
}

/** Both names, with the score between them. */
export function sides(live, { status, points, forfeit, first, second }) {
  const side = (look, entrant, own, other) =>
    h(`span${look}`, { class: { victor: own > other } }, entrantName(live.who(entrant)));
  const [left, right] = status === "VOID" ? [] : (points ?? []);
  return [
    side(".first", first, left, right),
    score(status, points, forfeit),
    side("", second, right, left),
  ];
}

function score(status, points, forfeit) {
  if (status === "PLAYING") return h("span.badge.lively", _("live"));
  if (status === "VOID") return h("span.badge", _("void"));
  if (!points) return h("span.result.muted", "–");
  return h("span.result", points.join(" : "), forfeit && h("small.muted", _("forfeit")));
}

export function playoffs(live) {
  const standing = live.tournament.playoffs.filter(({ isVoid }) => !isVoid);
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
  const first = live.tournament.standings.findIndex(isIn) + 1;
  const places = _("Places {first}–{last}", { first, last: first + scores.length - 1 });
  const line = ({ entrant, points }) =>
    h("li.row.spread.unbroken", h("span", entrantName(live.who(entrant))), h("strong", points));
  return h(
    "div",
    h(
      "div.row.spread",
      h(
        "h3.muted",
        dotted(places, _("Stage {stage}", { stage }), isOver ? _("Finished") : _("In progress")),
      ),
      button(roundName(roundNumbers[0]), () => live.turnTo(roundNumbers[0]), ".link.small"),
    ),
    h("ul", [...scores].sort((a, b) => b.points - a.points).map(line)),
  );
}
