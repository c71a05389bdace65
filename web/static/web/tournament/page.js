// The public page of a tournament, for its players' phones and for the projector.

import { readGames } from "../games/catalogue.js";
import { h, render } from "../ui/dom.js";
import { codeInAddress, idInAddress, isProjected, qrCode, shareLink } from "../ui/links.js";
import { isolate } from "../ui/players.js";
import { keepingFocus, main, setTitle, showDeadEnd, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { crosstable } from "./crosstable.js";
import { entry, organising } from "./entry.js";
import { LiveTournament } from "./live.js";
import { project, projectorButton } from "./projector.js";
import { playingInOtherRounds, playoffs, round } from "./rounds.js";
import { champion, standings } from "./standings.js";
import { facts, STATUSES } from "./words.js";

const live = new LiveTournament({ id: idInAddress(), code: codeInAddress(), changed, refused });

startPage(async () => {
  await readGames();
  await live.follow();
});

function refused({ code, message }) {
  document.documentElement.classList.remove("projected");
  if (code !== "NOT_FOUND") return showDeadEnd(_("This page cannot be shown"), message);
  showDeadEnd(
    _("No such tournament"),
    _("Check the link. A private tournament opens only with its code."),
  );
}

function changed() {
  setTitle(isolate(live.tournament.name));
  document.documentElement.classList.toggle("projected", isProjected());
  if (isProjected()) keepingFocus("button", () => project(live));
  else keepingFocus(".personal button", () => render(main, page()));
}

function page() {
  const hasStarted = live.tournament.roundCount > 0;
  return h(
    "div.tournament",
    heading(),
    h("div.stack.leading", champion(live), entry(live), organising(live), standings(live)),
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
  const { inviteCode, status } = live.tournament;
  return h(
    "section.card.sharing",
    qrCode(inviteCode),
    h(
      "div",
      h("h2", _("Follow on your phone")),
      h("p.muted", _("Scan the code to open this page.")),
      inviteCode && h("p", h("span.muted", _("Invite code"), ": "), h("code", inviteCode)),
    ),
    status === "REGISTRATION" && shareLink(inviteCode),
  );
}
