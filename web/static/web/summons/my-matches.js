// The viewer's unfinished matches, from the one stream of them that a page opens.

import { subscribe } from "../api/socket.js";

const UPDATES = `subscription {
  myMatchUpdates {
    caughtUp
    match {
      id status version mySeat toMove moveCount tournamentId startedAt serverTime
      clock { isLive }
      seats { index out player { name isGuest } }
    }
  }
}`;

const listeners = [];
const goneOutOf = new Set();
let playing = new Map();

/** Those that have started, and in which the viewer is still in. */
export const matchesInPlay = () => [...playing.values()];

const isInPlay = ({ status, seats, mySeat }) => status === "ACTIVE" && seats[mySeat]?.out === false;

/** At a larger table, the others may play on without the viewer. */
export const hasGoneOutOf = (matchId) => goneOutOf.has(matchId);

export const isMyTurn = ({ toMove, mySeat }) => toMove.includes(mySeat);

/** `listener` is given each match that changes, and null whenever the stream has caught up. */
export const onMyMatchChange = (listener) => listeners.push(listener);

export function followMyMatches() {
  let heard = new Map();
  subscribe({
    query: UPDATES,
    variables() {
      heard = new Map();
      return {};
    },
    next({ match }) {
      if (match?.status === "ACTIVE" && !isInPlay(match)) goneOutOf.add(match.id);
      // Each connection opens with them all, so what it leaves out has ended meanwhile.
      if (!match) playing = heard;
      else if (isInPlay(match)) heard.set(match.id, match);
      else heard.delete(match.id);
      if (playing === heard) for (const listener of listeners) listener(match);
    },
  });
}
