// The page of one match, for its players and for spectators.

import { me } from "../account/session.js";
import { houseRulesOf, howToPlayButton, randomBots } from "../games/about.js";
import { h, render } from "../ui/dom.js";
import { codeInAddress, idInAddress } from "../ui/links.js";
import { attempt, clearWarning, speak } from "../ui/notices.js";
import { withNames } from "../ui/players.js";
import { keepingFocus, main, setTitle, showDeadEnd, startPage } from "../ui/shell.js";
import { sound, soundSwitch } from "../ui/sounds.js";
import { _, clockName, dotted } from "../ui/text.js";
import { actions } from "./actions.js";
import { fairPlay, noteCommitments } from "./commitments.js";
import { Elsewhere } from "./elsewhere.js";
import { Emotes } from "./emotes.js";
import { Hints } from "./hints.js";
import { measureStatus, showTop } from "./in-view.js";
import { showInvitation } from "./invitation.js";
import { LiveMatch } from "./live.js";
import { moveList, showCurrentMove, tell } from "./moves.js";
import { Replay } from "./replay.js";
import { seats } from "./seats.js";
import { reportButton } from "./reporting.js";
import { headline, status } from "./status.js";
import { Surface } from "./surface.js";
import { waitingRoom } from "./waiting.js";

const live = new LiveMatch(idInAddress(), changed);
const replay = new Replay(live, draw);
const elsewhere = new Elsewhere(live, draw);
const surface = new Surface({ live, replay, play, redraw: draw });
const emotes = new Emotes(live, draw);
const hints = new Hints(live, { play, redraw: draw });

startPage(async () => {
  if (await live.open()) {
    if (!live.isOver) live.follow(showMissing);
    if (me) elsewhere.follow();
    setInterval(drawClocks, 250);
  } else if (codeInAddress()) await showInvitation(live.id, codeInAddress());
  else showMissing();
});

function showMissing() {
  showDeadEnd(
    _("No such match"),
    _("Check the link. A private match opens only by its invitation."),
  );
}

function changed(before, freshMoves) {
  const { match } = live;
  noteCommitments(match);
  emotes.keepUp();
  if (before)
    for (const move of freshMoves) speak(`${live.nameOf(move.seat)}: ${tell(live, move)}`);
  if (live.isOver && !before?.outcome && match.view && live.hasReview)
    attempt(() => live.readReview());
  if (before) soundChange(before);
  draw();
  if (before && before.status !== match.status) showTop();
}

/** A hidden tab has the summons to call for it. */
function soundChange(before) {
  const { outcome, moveCount, seats, mySeat } = live.match;
  if (document.hidden) return;
  if (outcome && !before.outcome) sound(seats[mySeat]?.result === "WON" ? "won" : "over");
  else if (live.isMyTurn && !before.toMove.includes(mySeat)) sound("turn");
  else if (moveCount > before.moveCount) sound("move");
}

function play(notation) {
  clearWarning();
  if (!live.sending) attempt(() => live.play(String(notation)));
}

function draw() {
  setTitle(headline(live, surface), live.game.name);
  keepingFocus(".surface [tabindex='0']", () => {
    render(main, live.match.view ? playingRoom() : waitingRoom(live, terms()));
    if (live.match.view) surface.draw();
    measureStatus();
    showCurrentMove();
  });
}

function drawClocks() {
  const present = main.querySelector(".head");
  if (present && live.match.status === "ACTIVE") render(present, head());
}

function head() {
  return [
    h("ul.seats", { "aria-label": _("Players") }, seats(live, emotes)),
    status(live, surface),
  ];
}

function playingRoom() {
  return h(
    "div.match",
    {
      "data-game": live.game.id,
      class: { over: live.isOver, crowded: !live.isOver && live.match.seats.length > 2 },
    },
    h("div.head", head()),
    h("div.table", surface.parts(), replay.isPossible && replay.controls()),
    h(
      "div.panel",
      !live.isPlaying && actions(live, elsewhere.nextMatchId),
      hints.row(),
      emotes.button(),
      moveList(live, replay),
      // Below the moves, where a thumb on its way to Ready or to the board cannot land on Abort.
      live.isPlaying && actions(live),
      live.isOver && live.hasReview && replay.summary(),
      live.isOver && fairPlay(live, surface.table),
      terms(),
      live.isOver && reportButton(live.match),
    ),
  );
}

function terms() {
  const { match, game } = live;
  const kind = [rating(), match.isPrivate && _("Private")];
  const bots = match.seats.some(({ player }) => player?.botLevel) && randomBots(game);
  const words = dotted(
    game.name,
    clockName(match.clock),
    kind,
    houseRulesOf(game, match.rules),
    bots,
  );
  return h(
    "div.terms",
    h("p.muted", withNames(words)),
    h("div.row.unbroken", howToPlayButton(game, match.rules), match.view && soundSwitch(draw)),
  );
}

/** It is decided at the start, and a match in which a seat never moved changes no rating. */
function rating() {
  const { isRated, seats, status } = live.match;
  const isRuledOut = live.game.whyUnrated || seats.some(({ player }) => player?.isGuest);
  if (status === "OPEN") return isRuledOut && _("Unrated");
  const counts = live.isOver ? seats.some((seat) => seat.ratingChange) : isRated;
  return counts ? _("Rated") : _("Unrated");
}
