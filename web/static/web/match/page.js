// The page of one match, for its players and for spectators.

import { me } from "../account/session.js";
import { houseRulesOf, howToPlayButton } from "../games.js";
import { h, render } from "../ui/dom.js";
import { codeInAddress, idInAddress } from "../ui/links.js";
import { attempt, clearWarning, speak } from "../ui/notices.js";
import { keepingFocus, main, setTitle, showDeadEnd, startPage } from "../ui/shell.js";
import { _, clockName, dotted } from "../ui/text.js";
import { actions } from "./actions.js";
import { fairPlay, noteCommitments } from "./commitments.js";
import { Elsewhere } from "./elsewhere.js";
import { measureStatus, showTop } from "./in-view.js";
import { showInvitation } from "./invitation.js";
import { LiveMatch } from "./live.js";
import { moveList, showCurrentMove } from "./moves.js";
import { Replay } from "./replay.js";
import { seats } from "./seats.js";
import { headline, status } from "./status.js";
import { waitingRoom } from "./waiting.js";

const live = new LiveMatch(idInAddress(), changed);
const replay = new Replay(live, draw);
const elsewhere = new Elsewhere(live, draw);
let table;

startPage(async () => {
  if (await live.read()) {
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
  const { match, game } = live;
  table ??= new game.Table({ live, play, redraw: draw });
  noteCommitments(match);
  if (before) for (const move of freshMoves) speak(`${live.nameOf(move.seat)}: ${game.tell(move)}`);
  if (live.isOver && !before?.outcome && match.view) attempt(() => live.readReview());
  draw();
  if (before && before.status !== match.status) showTop();
}

function play(notation) {
  clearWarning();
  if (!live.sending) attempt(() => live.play(notation));
}

function draw() {
  setTitle(headline(live), live.game.name);
  keepingFocus("[role=gridcell][tabindex='0']", () => {
    render(main, live.match.view ? playingRoom() : waitingRoom(live, terms()));
    measureStatus();
    showCurrentMove();
  });
}

function drawClocks() {
  const present = main.querySelector(".head");
  if (present && live.match.status === "ACTIVE") render(present, head());
}

function head() {
  return [h("ul.seats", { "aria-label": _("Players") }, seats(live)), status(live, table)];
}

function playingRoom() {
  return h(
    `div.match.${live.match.game.toLowerCase()}`,
    { class: { over: live.isOver, crowded: !live.isOver && live.match.seats.length > 2 } },
    h("div.head", head()),
    h(
      "div.table",
      table.draw(replay.step),
      live.isOver && live.moves.length > 0 && replay.controls(),
    ),
    h(
      "div.panel",
      !live.isPlaying && actions(live, elsewhere.nextMatchId),
      moveList(live, replay),
      // Below the moves, where a thumb on its way to Ready or to the board cannot land on Abort.
      live.isPlaying && actions(live),
      live.isOver && replay.summary(),
      live.isOver && fairPlay(live),
      terms(),
    ),
  );
}

function terms() {
  const { match, game } = live;
  const kind = [rating(), match.isPrivate && _("Private")];
  const words = [houseRulesOf(game, match.rules), game.otherTerms(match.rules)].flat();
  return h(
    "div.terms",
    h("p.muted", dotted(game.name, clockName(match.clock), kind, words)),
    howToPlayButton(game, match.rules),
  );
}

/** It is decided at the start, and a match in which a seat never moved changes no rating. */
function rating() {
  const { isRated, seats, status } = live.match;
  if (status === "OPEN") return seats.some(({ player }) => player?.isGuest) && _("Unrated");
  const counts = live.isOver ? seats.some((seat) => seat.ratingChange) : isRated;
  return counts ? _("Rated") : _("Unrated");
}
