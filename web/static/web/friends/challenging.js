// A challenge in one tap, on terms that this browser remembers.

import { ensurePlayer, me } from "../account/session.js";
import { recall, remember } from "../api/storage.js";
import { allGames } from "../games/catalogue.js";
import { sendChallenge } from "../home/challenges.js";
import { changingForm, CLOCKS, clockField, unratedField } from "../home/terms.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, checkbox, select, submit } from "../ui/forms.js";
import { nameInLine } from "../ui/players.js";
import { _, clockName, dotted } from "../ui/text.js";

/** The values of the terms' form. Another tab's choice must not change what this one shows. */
let chosen = { clock: "slow", ...recall("challengeTerms") };
if (!Object.hasOwn(CLOCKS, chosen.clock)) chosen.clock = "slow";

const gamesForTwo = () => allGames().filter(({ seatCounts }) => seatCounts.includes(2));
const gameIn = (values) => gamesForTwo().find(({ id }) => id === values.game) ?? gamesForTwo()[0];

/** While a challenge between the two is pending, it sends no other. */
export function challengeButton(player, { myChallenges }, read, look = "") {
  const isPending = myChallenges?.nodes.some(({ challenger, opponent }) =>
    [challenger.id, opponent.id].includes(player.id),
  );
  async function send() {
    await ensurePlayer();
    await sendChallenge({
      opponentId: player.id,
      game: gameIn(chosen).id,
      clock: CLOCKS[chosen.clock],
      isPrivate: !chosen.isPublic,
      isRated: chosen.isUnrated ? false : undefined,
    });
    await read();
  }
  if (isPending) return h("span.badge", _("Challenge pending"));
  const label = _("Challenge {name}", { name: nameInLine(player) });
  return button(_("Challenge"), send, look, { "aria-label": label });
}

export function termsLine(redraw) {
  const terms = dotted(
    gameIn(chosen).name,
    clockName(CLOCKS[chosen.clock]),
    chosen.isUnrated && me?.isGuest === false && _("Unrated"),
    !chosen.isPublic && _("Private"),
  );
  return h(
    "div.row.spread.unbroken.challenge-terms",
    h("p.muted", _("A challenge is for: {terms}", { terms })),
    button(_("Change"), () => openTerms(redraw), ".link.small"),
  );
}

function openTerms(redraw) {
  const games = gamesForTwo().map(({ id, name }) => [id, name]);
  const fields = (values) => [
    select(_("Game"), "game", games, gameIn(values).id),
    clockField(values.clock),
    checkbox(_("Let anyone watch"), { name: "isPublic", checked: "isPublic" in values }),
    unratedField(gameIn(values), values),
    submit(_("Save")),
  ];
  function save(values) {
    chosen = values;
    remember("challengeTerms", values);
    closeDialog();
    redraw();
  }
  openDialog(_("The terms of your challenges"), changingForm(save, fields, chosen));
}
