// Keeps a page of lists fresh while it is visible: at once on the viewer's own changes, else now and then.

import { me } from "../account/session.js";
import { isOnline } from "../api/connection.js";
import { subscribe } from "../api/socket.js";
import { onMyMatchChange } from "../summons/my-matches.js";
import { attempt, warn } from "../ui/notices.js";
import { nameInLine } from "../ui/players.js";
import { _ } from "../ui/text.js";

const READ_EVERY = 10_000;
const GATHER_CHANGES_FOR = 200;

/** Gives the function that reads at once. An answer that a later one has overtaken is dropped. */
export function keepFresh(ask, show) {
  let timer;
  let asked = 0;
  let shown = 0;

  async function read() {
    const number = ++asked;
    const answer = await ask();
    if (number < shown) return;
    shown = number;
    show(answer);
  }

  function readSoon() {
    clearTimeout(timer);
    if (!document.hidden && isOnline()) timer = setTimeout(() => attempt(read), GATHER_CHANGES_FOR);
  }

  function followChallenges() {
    subscribe({
      query: "subscription { myLobbyUpdates { challenge { status opponent { id name } } } }",
      next({ challenge }) {
        if (challenge?.status === "DECLINED" && challenge.opponent.id !== me.id) {
          warn(_("Challenge declined by {name}.", { name: nameInLine(challenge.opponent) }));
        }
        readSoon();
      },
    });
  }

  onMyMatchChange(readSoon);
  if (me) followChallenges();
  else addEventListener("signedin", followChallenges, { once: true });
  document.addEventListener("visibilitychange", readSoon);
  setInterval(readSoon, READ_EVERY);
  return read;
}
