// An invitation: who invites and to what, or why it is dead, and taking the seat.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate, query } from "../api/http.js";
import { cover, houseRulesOf, howToPlayButton } from "../games/about.js";
import { gameOf, RULES } from "../games/catalogue.js";
import { h, render } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { goTo, reloadPage } from "../ui/leaving.js";
import { matchPath, tournamentPath } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { nameInLine, withNames } from "../ui/players.js";
import { main, setTitle, showDeadEnd } from "../ui/shell.js";
import { _, clockName, dotted, ngettext } from "../ui/text.js";

const INVITATION = `query ($code: String!) {
  invitation(inviteCode: $code) {
    status game matchId tournamentId seats freeSeats isMine
    host { name isGuest }
    clock { perMoveSeconds initialSeconds incrementSeconds }
    ${RULES}
  }
}`;

const WHY_DEAD = {
  STARTED: _("Every seat is taken"),
  OVER: _("This match is over"),
  CANCELLED: _("This match was called off"),
};

const lookUp = async (code) => (await query(INVITATION, { code })).invitation;

/** Takes a seat, by a public match's id or by any match's code, and goes to the match. */
export async function joinMatch({ id, code, guestName }) {
  await ensurePlayer(guestName);
  const { match } = await mutate(
    `mutation ($id: ID, $code: String) {
      joinMatch(matchId: $id, inviteCode: $code) { match { id } ${ERROR} }
    }`,
    { id, code },
  );
  if (location.pathname !== matchPath(match.id)) return goTo(matchPath(match.id));
  history.replaceState(null, "", location.pathname);
  reloadPage();
}

export const joinForm = (join) => form(join, guestNameField(), submit(_("Join the match")));

/** Anyone may join a public match, so a code that is not its own is left out. */
export async function joinPublicMatch({ id, code, guestName }) {
  const isRight = code && (await lookUp(code))?.matchId === id;
  await joinMatch({ id, code: isRight ? code : null, guestName });
}

/** All that can be shown of a private match before its guest sits down. */
export async function showInvitation(id, code) {
  /** Whether there is still a seat to take. */
  async function show() {
    const invitation = await lookUp(code);
    const isOpen = invitation?.matchId === id && invitation.status === "OPEN";
    if (isOpen) {
      await gameOf(invitation.game).board.load();
      setTitle(_("Invitation"));
      render(main, preview(invitation, join));
    } else leadOn(invitation, id, code);
    return isOpen;
  }

  /** It looks again first, so that nobody is made a guest for a seat that has gone. */
  async function join({ guestName }) {
    if (await show()) await joinMatch({ id, code, guestName });
  }

  await show();
  document.addEventListener("visibilitychange", () => document.hidden || attempt(show));
}

function leadOn(invitation, id, code) {
  if (!invitation) {
    const advice = _("Its code is wrong or cut short. Check the link, or ask for a new one.");
    return showDeadEnd(_("This invitation does not work"), advice);
  }
  const { status, game, host, matchId, tournamentId, isMine } = invitation;
  if (tournamentId) return goTo(tournamentPath(tournamentId, code));
  if (matchId !== id) return goTo(matchPath(matchId, code));
  if (isMine) return reloadPage(); // the seat was taken in another tab
  const values = { name: nameInLine(host), game: gameOf(game).name };
  showDeadEnd(
    WHY_DEAD[status] ?? WHY_DEAD.STARTED,
    withNames(_("The invitation to {game} was from {name}. Ask for a new one.", values)),
  );
}

function preview({ host, clock, rules, seats, freeSeats, ...invitation }, join) {
  const game = gameOf(invitation.game);
  const values = { name: nameInLine(host), game: game.name };
  const terms = dotted(
    ngettext("{count} player", "{count} players", seats),
    seats > 2 && ngettext("{count} free seat", "{count} free seats", freeSeats),
    clockName(clock),
    houseRulesOf(game, rules.values),
  );
  return h(
    "div.card.lone.stack",
    cover(game),
    h("h1", withNames(_("{name} invites you to {game}", values))),
    h("div.terms", h("p.muted", withNames(terms)), howToPlayButton(game, rules.values)),
    h("p.muted", _("Take your seat to play. You need no account.")),
    joinForm(join),
    h("a.button.link", { href: "/" }, _("Back to the lobby")),
  );
}
