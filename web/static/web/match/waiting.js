// A match before it starts: inviting others, and accepting an invitation.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate } from "../api/http.js";
import { h } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { codeInAddress, matchPath, qrCode, shareLink } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { _ } from "../ui/text.js";
import { headline } from "./status.js";

/** Takes a seat, by a public match's id or by any match's code, and goes to the match. */
export async function joinMatch({ id, code, guestName }) {
  await ensurePlayer(guestName);
  const { match } = await mutate(
    `mutation ($id: ID, $code: String) {
      joinMatch(matchId: $id, inviteCode: $code) { match { id } ${ERROR} }
    }`,
    { id, code },
  );
  if (location.pathname !== matchPath(match.id)) return location.assign(matchPath(match.id));
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** All that can be shown of a private match before its guest sits down. */
export function invitation(id) {
  return h(
    "div.card.lone.stack",
    h("h1", _("You are invited to a match")),
    h("p.muted", _("Take your seat to play. You need no account.")),
    joinForm(id),
    h("a.button.link", { href: "/" }, _("Back to the lobby")),
  );
}

export function waitingRoom(live, terms) {
  const { match, game } = live;
  const lobby = h("a.button", { href: "/" }, _("Back to the lobby"));
  return h(
    "div.card.lone.stack",
    h("div.cover", game.cover()),
    h("h1", headline(live)),
    h("ul.rows", { "aria-label": _("Players"), "aria-live": "polite" }, match.seats.map(seat)),
    live.isOver ? lobby : match.mySeat === null ? joinForm(match.id) : inviting(live),
    terms,
  );
}

function seat({ player }) {
  if (!player) return h("li.player.muted", icon("person"), _("Free seat"));
  return h("li.player", icon(player.isBot ? "bot" : "person"), h("bdi.name", player.name));
}

function joinForm(id) {
  const join = ({ guestName }) => joinMatch({ id, code: codeInAddress(), guestName });
  return form(join, guestNameField(), submit(_("Join the match")));
}

function inviting(live) {
  const { inviteCode, mySeat } = live.match;
  async function leave() {
    await live.act("leaveMatch");
    location.assign("/");
  }
  return h(
    "div.stack",
    h("p", _("Send this link to a friend. The match starts when every seat is taken.")),
    shareLink(inviteCode),
    h(
      "div.row.unbroken.scan",
      qrCode(inviteCode),
      h("p", h("span.muted", _("Or let them scan this, or type the code:")), h("code", inviteCode)),
    ),
    button(mySeat === 0 ? _("Cancel the match") : _("Give up my seat"), () => attempt(leave)),
  );
}
