// Shows a tournament to a room: the standings and the games in play, on one screen.

import { h, render } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { isProjected, qrCode } from "../ui/links.js";
import { main } from "../ui/shell.js";
import { _, dotted } from "../ui/text.js";
import { fitToScreen } from "./fitting.js";
import { sides, whoRests } from "./rounds.js";
import { champion } from "./standings.js";
import { entrantName, facts, stageName, STATUSES } from "./words.js";

export function projectorButton(live) {
  function toggle() {
    const search = isProjected() ? "" : "?projector";
    history.replaceState(null, "", location.pathname + search + location.hash);
    live.show();
  }
  return button([icon("screen"), _("Projector")], toggle, ".bare", {
    "aria-pressed": isProjected(),
  });
}

export function project(live) {
  const { name, status, inviteCode } = live.tournament;
  const isEntering = status === "REGISTRATION";
  const code = inviteCode && h("p", h("span.muted", _("Invite code"), ": "), h("code", inviteCode));
  render(
    main,
    h(
      "div.projector",
      h(
        "div.banner",
        h(
          "div.titles",
          h("h1", h("bdi", name)),
          h("p.muted", dotted(STATUSES[status], facts(live.tournament))),
          !isEntering && code,
        ),
        champion(live),
        projectorButton(live),
        !isEntering && qrCode(inviteCode),
      ),
      h("div.boards", standings(live), isEntering ? invitation(live, code) : games(live)),
    ),
  );
  fitToScreen();
}

/** `labels` stand over each column. The page's number is filled in once the pages are known. */
function board(look, { title, note, labels, rows, empty }) {
  return h(
    `section.card.sheet${look}`,
    h("div.caption", h("h2", title), h("span.muted.note", note), h("span.muted.page")),
    rows.length
      ? [
          h("div.labels.muted", { "aria-hidden": true }, Array(8).fill(h("div.line", labels))),
          h("div.window", h("ul.pages", rows)),
        ]
      : h("p.muted", empty),
  );
}

const label = (words, look = "") => h(`span${look}`, h("small", words));

function standings(live) {
  const { standings, roundCount, playoffs } = live.tournament;
  const scores = playoffs.flatMap(({ isOver, isVoid, scores }) => (isOver || isVoid ? [] : scores));
  function playoffPoints({ id }) {
    const score = scores.find(({ entrant }) => entrant.id === id);
    return score && _("Points in it: {points}.", score);
  }
  const hasStarted = roundCount > 0;
  const row = ({ rank, entrant, points, played, explanation }) =>
    h(
      "li.line",
      { class: { gone: entrant.withdrawn } },
      h("span.muted.number", hasStarted ? (rank ?? "–") : entrant.seed),
      h("span.who", entrantName(live.who(entrant))),
      hasStarted && [h("span.muted.tally.played", played), h("strong.tally", points)],
      explanation && h("small.muted.reason", explanation, " ", playoffPoints(entrant)),
    );
  return board(".standings", {
    title: hasStarted ? _("Standings") : _("Entrants"),
    labels: hasStarted && [
      label("", ".who"),
      label(_("Games"), ".tally.played"),
      label(_("Points"), ".tally"),
    ],
    rows: standings.map(row),
    empty: _("Nobody has entered yet."),
  });
}

function invitation(live, code) {
  const { inviteCode, overTheBoard } = live.tournament;
  return h(
    "section.card.welcome",
    h("h2", overTheBoard ? _("Follow on your phone") : _("Scan the code to enter")),
    qrCode(inviteCode),
    code,
  );
}

function games(live) {
  const { rounds, roundCount, overTheBoard, currentRound, status } = live.tournament;
  if (!currentRound || status === "CANCELLED") return null;
  const [{ number, playoffStage, pairings, resting }] = rounds;
  const shown = gamesOnShow(live.tournament, pairings);
  const isOneRound = shown.every(({ round }) => round === number);
  const row = (game) =>
    h(
      "li.line",
      !isOneRound && h("span.muted.number", game.round),
      overTheBoard && h("span.muted.number", game.table),
      sides(live, game),
    );
  return board(".round", {
    title: isOneRound
      ? _("Round {number} of {count}", { number, count: roundCount })
      : _("Being played now"),
    note: [
      playoffStage > 0 && stageName(playoffStage),
      " ",
      isOneRound && resting.length > 0 && whoRests(live, resting),
    ],
    labels: [
      !isOneRound && label(_("Round"), ".number"),
      overTheBoard && label(_("Table"), ".number"),
    ],
    rows: shown.map(row),
  });
}

/**
 * Every game that can be played now, whatever its round. While most of those are of the current
 * round, its results fill the room that is left, and after that, over the board, the games that
 * wait for a player.
 */
function gamesOnShow({ nextGames, overTheBoard }, currentRound) {
  const engaged = new Set();
  function isOn({ first, second }) {
    const areFree = !engaged.has(first.id) && !engaged.has(second.id);
    engaged.add(first.id).add(second.id);
    return areFree;
  }
  const on = nextGames.filter((game) => isOn(game) || game.status === "PLAYING");
  const isCurrent = ({ round }) => round === currentRound[0].round;
  const isLeftBehind = 2 * on.filter(isCurrent).length < on.length;
  if (isLeftBehind && !overTheBoard) return on;
  const others = (isLeftBehind ? nextGames : currentRound).filter(
    (game) => !on.some(({ id }) => id === game.id),
  );
  const room = isLeftBehind ? others.length : Math.max(0, currentRound.length - on.length);
  return [...on, ...others.slice(0, room)].sort((a, b) => a.round - b.round || a.table - b.table);
}
