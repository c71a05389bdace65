// Tells the viewer that a match of theirs has started, or that their clock is running in one.
// It works alike on every page, whatever began the match.

import { pause } from "../api/connection.js";
import { recall, remember } from "../api/storage.js";
import { markSeen } from "../inbox/unread.js";
import { h, render } from "../ui/dom.js";
import { iconButton } from "../ui/forms.js";
import { goTo, leaving } from "../ui/leaving.js";
import { isProjected, matchPath } from "../ui/links.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, listed } from "../ui/text.js";
import { callAttention } from "../ui/title.js";
import { followMyMatches, isMyTurn, matchesInPlay, onMyMatchChange } from "./my-matches.js";
import { claim, isLastUsed } from "./tabs.js";

/** How long a tab lets each better placed one go first. */
const GIVE_WAY_FOR = 300;
/** A tournament's next game may start in the very moment that the last one ends. */
const RESULT_SHOWN_FOR = 3000;
const HEEDED_KEPT = 200;

/** The matches that this page has heard of, and those of them that it won from the other tabs. */
const known = new Set();
const claimed = new Set();
const dismissed = new Set();
let hasCaughtUp = false;
let resultShownUntil = 0;

export function startSummons() {
  onMyMatchChange(hear);
  followMyMatches();
  addEventListener("storage", draw);
  document.addEventListener("visibilitychange", draw);
}

const isOnShow = ({ id }) => location.pathname === matchPath(id);
/** Some seat has yet to make its first move. */
const isNew = ({ moveCount, seats }) => moveCount < seats.length;
/** With days for a move and no forfeit to fear, only the start is worth an interruption. */
const isUrgent = (match) => isMyTurn(match) && Boolean(match.clock.isLive || match.tournamentId);

function hear(changed) {
  if (changed?.tournamentId && changed.status === "FINISHED" && isOnShow(changed)) {
    resultShownUntil = Date.now() + RESULT_SHOWN_FOR;
  }
  for (const match of matchesInPlay().filter(({ id }) => !known.has(id))) {
    known.add(match.id);
    if (isOnShow(match) || (isNew(match) && startedWhileHere(match))) follow(match);
  }
  hasCaughtUp = true;
  draw();
}

/** One that started earlier is only announced, or the Back button could never leave it. */
function startedWhileHere({ startedAt, serverTime }) {
  return hasCaughtUp || Date.parse(serverTime) - Date.parse(startedAt) < performance.now();
}

async function follow(match) {
  const place = placeInLine(match);
  if (place) await pause(place * GIVE_WAY_FOR);
  if (!(await claim(match.id))) return;
  claimed.add(match.id);
  draw();
  if (match.tournamentId) await pause(Math.max(0, resultShownUntil - Date.now()));
  const isStillOn = matchesInPlay().some(({ id }) => id === match.id);
  if (isStillOn && !isOnShow(match) && mayLeaveFor(match)) goTo(matchPath(match.id));
}

/** A tab that may not leave comes last, so that it can still call if there is no other. */
function placeInLine(match) {
  if (isOnShow(match) || leaving()) return 0;
  if (!mayLeaveFor(match)) return 8;
  return (document.hidden ? 2.5 : 0.5) + (isLastUsed() ? 0 : 1);
}

function mayLeaveFor({ clock }) {
  if (isProjected() || matchesInPlay().some(isOnShow)) return false;
  return clock.isLive || !document.querySelector("dialog form");
}

function draw() {
  const matches = matchesInPlay().sort((a, b) => b.clock.isLive - a.clock.isLive);
  if (!document.hidden) matches.filter(isOnShow).forEach(({ id }) => heed(id));
  const calling = matches.filter(isCalling);
  const elsewhere = calling.filter((match) => !isOnShow(match));
  const first = elsewhere.find(isUrgent) ?? elsewhere[0];
  render(document.querySelector("#summons"), first && notice(first));

  const isForThisTab = (match) => isOnShow(match) || (claimed.has(match.id) && !isHeeded(match.id));
  const unseen = document.hidden && calling.find(isForThisTab);
  callAttention(unseen ? headline(unseen) : null);
}

/** What is dismissed is one turn, or else the start. */
const occasion = (match) => (isUrgent(match) ? `${match.id}/${match.moveCount}` : match.id);
const isCalling = (match) => (isUrgent(match) || isNew(match)) && !isHeeded(occasion(match));

const headline = (match) =>
  isMyTurn(match) ? _("Your clock is running") : _("Your match has started");

function notice(match) {
  const others = match.seats.filter(({ index }) => index !== match.mySeat);
  const name = listed(others.map(({ player }) => nameInLine(player)));
  const inTournament =
    others.length > 1
      ? _("Tournament game with {names}", { names: name })
      : _("Tournament game against {name}", { name });
  const against = match.tournamentId ? inTournament : _("Match against {name}", { name });
  const isSecondGame = isMyTurn(match) && matchesInPlay().some(isOnShow);
  function dismiss() {
    heed(match.id);
    heed(occasion(match));
    markSeen({ matchId: match.id }); // or the bell would say it all over again
    draw();
  }
  return h(
    "div.notice.summons",
    { key: match.id },
    h(
      "a",
      { href: matchPath(match.id) },
      h("strong.name", isSecondGame ? _("Your turn in another match") : headline(match)),
      " ",
      h("span.name", withNames(against)),
    ),
    iconButton("close", _("Close"), dismiss),
  );
}

/** What any tab has shown or dismissed. */
const heeded = () => [recall("heeded") ?? []].flat();
const isHeeded = (name) => dismissed.has(name) || heeded().includes(name);

function heed(name) {
  if (!isHeeded(name)) remember("heeded", [...heeded(), name].slice(-HEEDED_KEPT));
  dismissed.add(name);
}
