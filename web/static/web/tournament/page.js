// The public page of a tournament, for its players' phones and for the projector.

import { GAMES } from "../games.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { codeInAddress, idInAddress, qrCode, shareLink, matchPath } from "../ui/links.js";
import { keepingFocus, main, setTitle, showDeadEnd, startPage } from "../ui/shell.js";
import { _, clockName, dateAndTime, dotted, ngettext } from "../ui/text.js";
import { crosstable } from "./crosstable.js";
import { entry, organising } from "./entry.js";
import { LiveTournament } from "./live.js";
import { fitProjector, isProjected, projectorButton } from "./projector.js";
import { playoffs, round } from "./rounds.js";
import { standings } from "./standings.js";
import { entrantCount, STATUSES } from "./words.js";

const live = new LiveTournament({ id: idInAddress(), code: codeInAddress(), changed, refused });
/** The match that the viewer was playing at the last look. Undefined before the first. */
let myMatchId;

startPage(() => live.follow());

function refused({ code, message }) {
  if (code !== "NOT_FOUND") return showDeadEnd(_("This page cannot be shown"), message);
  showDeadEnd(
    _("No such tournament"),
    _("Check the link. A private tournament opens only with its code."),
  );
}

function changed() {
  const matchId = live.tournament.myNextGame?.matchId ?? null;
  // The player's clock is running, so a game that starts while they wait here opens by itself.
  if (matchId && myMatchId !== undefined && matchId !== myMatchId && !isProjected()) {
    location.assign(matchPath(matchId));
  }
  myMatchId = matchId;
  draw();
}

function draw() {
  const { name, winner, roundCount } = live.tournament;
  setTitle(name);
  keepingFocus(".personal button", () => {
    render(
      main,
      h(
        "div.tournament",
        heading(),
        h(
          "div.stack.leading",
          winner && h("p.card.champion", icon("cup"), _("{name} wins the tournament", winner)),
          entry(live),
          organising(live),
          standings(live),
        ),
        h("div.stack.following", roundCount > 0 && round(live), playoffs(live), sharing()),
        roundCount > 0 && crosstable(live),
      ),
    );
    fitProjector();
  });
}

function heading() {
  const { name, game, status, clock, cycles, standings, startsAt } = live.tournament;
  const facts = dotted(
    GAMES[game].name,
    entrantCount(standings.length),
    ngettext("{count} game with each opponent", "{count} games with each opponent", cycles),
    clock ? clockName(clock) : _("over the board"),
    status === "REGISTRATION" && startsAt && _("starts {time}", { time: dateAndTime(startsAt) }),
  );
  return h(
    "div.heading",
    h(
      "div",
      h("div.row", h("h1", name), h("span.badge.lively", { role: "status" }, STATUSES[status])),
      h("p.muted", facts),
    ),
    projectorButton(draw),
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
