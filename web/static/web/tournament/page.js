// The public page of a tournament, for its players' phones and for the projector.

import { readGames } from "../games/catalogue.js";
import { onMyMatchChange } from "../summons/my-matches.js";
import { closeDialog } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { codeInAddress, idInAddress, isProjected, qrCode, shareLink } from "../ui/links.js";
import { isolate } from "../ui/players.js";
import { keepingFocus, main, setTitle, showDeadEnd, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { bracket } from "./bracket.js";
import { crosstable } from "./crosstable.js";
import { entry, organising } from "./entry.js";
import { finder } from "./finder.js";
import { LiveTournament } from "./live.js";
import { project, projectorButton } from "./projector.js";
import { playingInOtherRounds, playoffs, round } from "./rounds.js";
import { champion, standings } from "./standings.js";
import { BEING_DRAWN, facts, STATUSES } from "./words.js";

const live = new LiveTournament({ id: idInAddress(), code: codeInAddress(), changed, refused });

startPage(async () => {
  await readGames();
  await live.follow();
});

// How much of a bracket is drawn depends on the room.
addEventListener("resize", () => live.tournament?.bracket.length && changed());

// To go out of a match that others play on changes nothing in the tournament itself.
onMyMatchChange(() => live.tournament?.myNextGame?.entrants.length > 2 && changed());

function refused({ code, message }, wasShown) {
  closeDialog();
  document.documentElement.classList.remove("projected");
  if (code !== "NOT_FOUND") return showDeadEnd(_("This page cannot be shown"), message);
  showDeadEnd(
    _("No such tournament"),
    wasShown
      ? _("It has been deleted, or you can no longer see it.")
      : _("Check the link. A private tournament opens only with its code."),
  );
}

function changed() {
  setTitle(isolate(live.tournament.name));
  document.documentElement.classList.toggle("projected", isProjected());
  if (isProjected()) keepingFocus("button", () => project(live));
  else keepingFocus(".personal button", () => render(main, page()));
}

function page() {
  const { hasStarted } = live;
  // A bracket takes the whole width, and the standings then come under it.
  const drawn = bracket(live);
  return h(
    "div.tournament",
    heading(),
    h(
      "div.stack.leading",
      { class: { across: drawn } },
      champion(live),
      entry(live),
      organising(live),
      live.isBeingDrawn && h("p.card.muted", { role: "status" }, BEING_DRAWN),
      live.isUnderWay && finder(live),
      drawn ?? standings(live),
    ),
    drawn && standings(live),
    h(
      "div.stack.following",
      hasStarted && round(live),
      playingInOtherRounds(live),
      playoffs(live),
      sharing(),
    ),
    hasStarted && crosstable(live),
  );
}

function heading() {
  const { name, status } = live.tournament;
  return h(
    "div.heading",
    h(
      "div",
      h(
        "div.row",
        h("h1", h("bdi", name)),
        h("span.badge.lively", { role: "status" }, STATUSES[status]),
      ),
      h("p.muted", facts(live.tournament)),
    ),
    projectorButton(live),
  );
}

function sharing() {
  const { inviteCode, status, lateEntry, hasRoomForLatecomer, overTheBoard } = live.tournament;
  return h(
    "section.card.sharing",
    qrCode(inviteCode),
    h(
      "div",
      h("h2", _("Follow on your phone")),
      h("p.muted", _("Scan the code to open this page.")),
      inviteCode && h("p", h("span.muted", _("Invite code"), ": "), h("code", inviteCode)),
    ),
    (status === "REGISTRATION" || (lateEntry && hasRoomForLatecomer && !overTheBoard)) &&
      shareLink(inviteCode),
  );
}
