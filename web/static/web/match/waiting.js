// A match before it starts: who has sat down, inviting others, and adding bots.

import { cover } from "../games/about.js";
import { levelsOf } from "../home/terms.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { goTo } from "../ui/leaving.js";
import { codeInAddress, qrCode, shareLink } from "../ui/links.js";
import { playerLabel, withNames } from "../ui/players.js";
import { _ } from "../ui/text.js";
import { joinForm, joinPublicMatch } from "./invitation.js";
import { ending, headline } from "./status.js";

const CANCELLING = {
  question: _("Cancel this match?"),
  consequence: _("Those who have joined lose their seats."),
  verb: _("Cancel the match"),
};

export function waitingRoom(live, terms) {
  const { match, game } = live;
  const lobby = h("a.button", { href: "/" }, _("Back to the lobby"));
  const join = ({ guestName }) =>
    joinPublicMatch({ id: match.id, code: codeInAddress(), guestName });
  return h(
    "div.card.lone.stack",
    cover(game),
    h("h1", headline(live)),
    live.isOver && h("p.muted", withNames(ending(live))),
    h("ul.rows", { "aria-label": _("Players"), "aria-live": "polite" }, match.seats.map(seat)),
    live.isOver ? lobby : match.mySeat === null ? joinForm(join) : inviting(live),
    terms,
  );
}

function seat({ player }) {
  if (!player) return h("li.player.muted", icon("person"), _("Free seat"));
  return h("li.player", playerLabel(player));
}

function inviting(live) {
  const { inviteCode, mySeat } = live.match;
  return h(
    "div.stack",
    h("p", _("Send this link to a friend. The match starts when every seat is taken.")),
    shareLink(inviteCode),
    h(
      "div.row.unbroken.scan",
      qrCode(inviteCode),
      h("p", h("span.muted", _("Or let them scan this, or type the code:")), h("code", inviteCode)),
    ),
    mySeat === 0 && bots(live),
    leaving(live),
  );
}

function bots(live) {
  const bot = ([level, name]) =>
    button(name, () => live.addBot(level), "", {
      "aria-label": _("Add a bot: {level}", { level: name }),
    });
  return h(
    "div.bots",
    h("p.player.muted", icon("bot"), _("Or add a bot:")),
    h("div.row.even.unbroken", levelsOf(live.game).map(bot)),
  );
}

function leaving(live) {
  const { mySeat, seats } = live.match;
  async function leave() {
    await live.act("leaveMatch");
    goTo("/");
  }
  if (mySeat !== 0) return button(_("Give up my seat"), leave, ".bare");
  const hasCompany = seats.slice(1).some(({ player }) => player && !player.isBot);
  const cancel = () => (hasCompany ? confirmFirst(CANCELLING, leave) : leave());
  return button(_("Cancel the match"), cancel, ".bare");
}
