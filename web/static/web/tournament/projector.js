// Shows a tournament to a room: the standings and the games in play, the bracket, or the names.

import { h, render } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { isProjected, qrCode } from "../ui/links.js";
import { main } from "../ui/shell.js";
import { _, dotted } from "../ui/text.js";
import { bracketPages } from "./bracket.js";
import { byName } from "./finder.js";
import { fitToScreen } from "./fitting.js";
import { sides, whoSitsOut } from "./rounds.js";
import { champion } from "./standings.js";
import { groupTables, whoGoesOn, withCut } from "./tables.js";
import {
  BEING_DRAWN,
  entrantName,
  facts,
  groupName,
  roundHeading,
  roundName,
  STATUSES,
} from "./words.js";

/** How many ties a page of the bracket may have in its first round. Fewer, if they do not fit. */
const TIES_IN_A_PAGE = [8, 4, 2];

function go(live, search) {
  history.replaceState(null, "", location.pathname + search + location.hash);
  live.show();
}

export function projectorButton(live) {
  const toggle = () => go(live, isProjected() ? "" : "?projector");
  return button([icon("screen"), _("Projector")], toggle, ".bare", {
    "aria-pressed": isProjected(),
  });
}

/** What can be shown now, with the usual view first. The choice is in the address. */
function viewsOf(live) {
  return [
    live.tournament.bracket.length > 0 && ["bracket", _("Bracket")],
    ["standings", _("Standings")],
    live.isUnderWay && ["names", _("By name")],
  ].filter(Boolean);
}

export function project(live) {
  const views = viewsOf(live);
  const asked = new URLSearchParams(location.search).get("projector");
  const [view] = views.find(([name]) => name === asked) ?? views[0];
  function show(...boards) {
    render(main, screen(live, views.length > 1 && switches(live, views, view), boards));
    return fitToScreen();
  }
  if (view === "bracket") TIES_IN_A_PAGE.some((most) => show(bracket(live, most)));
  else if (view === "names") show(names(live));
  else show(standings(live), live.hasStarted ? games(live) : invitation(live));
}

function switches(live, views, shown) {
  // The usual view has no name, so that the bracket takes over once it is drawn.
  const one = ([name, label], index) =>
    button(label, () => go(live, index ? `?projector=${name}` : "?projector"), ".bare", {
      "aria-pressed": name === shown,
    });
  return h("div.views", views.map(one));
}

function inviteLine({ inviteCode }) {
  return inviteCode && h("p", h("span.muted", _("Invite code"), ": "), h("code", inviteCode));
}

function screen(live, switches, boards) {
  const { name, status, inviteCode } = live.tournament;
  const isEntering = status === "REGISTRATION";
  return h(
    "div.projector",
    h(
      "div.banner",
      h(
        "div.titles",
        h("h1", h("bdi", name)),
        h("p.muted", dotted(STATUSES[status], facts(live.tournament))),
        !isEntering && inviteLine(live.tournament),
      ),
      champion(live),
      h("div.switches", projectorButton(live), switches),
      !isEntering && qrCode(inviteCode),
    ),
    h("div.boards", boards),
  );
}

/** `labels` stand over each column. The page's number is filled in once the pages are known. */
function board(look, { title, note, labels, rows, empty }) {
  return h(
    `section.card.sheet${look}`,
    { key: look },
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
  const { standings, playoffs, groups, finalists, bracket } = live.tournament;
  const scores = playoffs.flatMap(({ isOver, isVoid, scores }) => (isOver || isVoid ? [] : scores));
  function playoffPoints({ id }) {
    const score = scores.find(({ entrant }) => entrant.id === id);
    return score && _("Points in it: {points}.", score);
  }
  const { hasStarted } = live;
  const hasCut = hasStarted && finalists && !bracket.length;
  const row = ({ rank, entrant, points, played, explanation, isAboveCut, isUnsure }) =>
    h(
      "li.line",
      { class: { gone: entrant.withdrawn, cut: isAboveCut, unsure: isUnsure } },
      h("span.muted.number", hasStarted ? (rank ?? "–") : entrant.seed),
      h("span.who", entrantName(live.who(entrant))),
      hasStarted && [h("span.muted.tally.played", played), h("strong.tally", points)],
      explanation && h("small.muted.reason", explanation, " ", playoffPoints(entrant)),
    );
  const ofGroup = ({ group, rows }) =>
    h("li.group", h("h3", groupName(group)), h("ul", rows.map(row)));
  return board(".standings", {
    note: hasCut && whoGoesOn(live.tournament),
    title: hasStarted ? _("Standings") : _("Entrants"),
    labels: hasStarted && [
      label("", ".who"),
      label(_("Games"), ".tally.played"),
      label(_("Points"), ".tally"),
    ],
    rows:
      hasCut && groups
        ? groupTables(live.tournament).map(ofGroup)
        : (hasCut ? withCut(live.tournament, standings) : standings).map(row),
    empty: _("Nobody has entered yet."),
  });
}

function bracket(live, mostTies) {
  return h(
    "section.card.sheet.knockout",
    { key: "bracket" },
    h("div.caption", h("h2", _("Bracket")), h("span.muted.page")),
    h("div.window", bracketPages(live, mostTies)),
  );
}

/** Those who are out of a bracket, or have left, are not looking for a table. */
function names(live) {
  const { rounds, bracket } = live.tournament;
  const isWanted = ({ entrant, game }) => game || !(entrant.withdrawn || bracket.length);
  const row = ({ entrant, game, why, isLater }) =>
    h(
      "li.line",
      h("span.who", entrantName(entrant)),
      game ? h("strong.tally", game.table) : h("small.muted.idle", why ?? "–"),
      isLater && h("small.muted.reason", dotted(why, roundName(live.tournament, game.round))),
    );
  const isOpen = !live.isBeingDrawn && rounds.length > 0;
  return board(".names", {
    title: _("Find my table"),
    note: isOpen && roundHeading(live.tournament, rounds[0]).title,
    labels: [label("", ".who"), label(_("Table"), ".tally")],
    rows: isOpen ? byName(live).filter(isWanted).map(row) : [],
    empty: BEING_DRAWN,
  });
}

function invitation(live) {
  const { inviteCode, overTheBoard } = live.tournament;
  return h(
    "section.card.welcome",
    h("h2", overTheBoard ? _("Follow on your phone") : _("Scan the code to enter")),
    qrCode(inviteCode),
    inviteLine(live.tournament),
  );
}

function games(live) {
  const { rounds, overTheBoard } = live.tournament;
  if (!live.isUnderWay) return null;
  if (live.isBeingDrawn || !rounds.length) return h("p.card.welcome.muted", BEING_DRAWN);
  const [{ number, pairings }] = rounds;
  const { title, stage } = roundHeading(live.tournament, rounds[0]);
  const shown = gamesOnShow(live.tournament, pairings);
  const isOneRound = shown.every(({ round }) => round === number);
  const row = (game) =>
    h(
      "li.line",
      !isOneRound && h("span.muted.number", game.round),
      overTheBoard && h("span.muted.number", game.table),
      sides(live, game),
    );
  return board(live.tournament.tableSize > 2 ? ".round.seated" : ".round", {
    title: isOneRound ? title : _("Being played now"),
    note: [
      stage,
      isOneRound && whoSitsOut(live, rounds[0]).map((words) => [" ", h("span", words)]),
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
  function isOn({ entrants }) {
    const areFree = !entrants.some(({ id }) => engaged.has(id));
    for (const { id } of entrants) engaged.add(id);
    return areFree;
  }
  const on = nextGames.filter((game) => isOn(game) || game.status === "PLAYING");
  const isCurrent = ({ round }) => round === currentRound[0]?.round;
  const isLeftBehind = 2 * on.filter(isCurrent).length < on.length;
  if (isLeftBehind && !overTheBoard) return on;
  const taken = new Set(on.map(({ id }) => id));
  const others = (isLeftBehind ? nextGames : currentRound).filter(({ id }) => !taken.has(id));
  const room = isLeftBehind ? others.length : Math.max(0, currentRound.length - on.length);
  return [...on, ...others.slice(0, room)].sort((a, b) => a.round - b.round || a.table - b.table);
}
