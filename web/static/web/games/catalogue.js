// The games that the server has, as its `games` query describes them.

import { query } from "../api/http.js";
import { Board } from "./board.js";

const GAMES = `{
  games {
    id: game name summary seatCounts allowsDraws isCooperative bots hasReview boardUrl
    whyUnrated whyNoTournaments rulesField
    defaultRules { ... on AnyRules { values } }
    endings { reason label }
    houseRules { name label kind isList isOptional least most choices { value label } }
  }
}`;

/** What to select of any game's house rules. */
export const RULES = "rules { ... on AnyRules { values } }";

let games = new Map();

export async function readGames() {
  const described = ({ defaultRules, ...game }) => ({
    ...game,
    defaults: defaultRules.values,
    board: new Board(game.boardUrl),
  });
  games = new Map((await query(GAMES)).games.map((game) => [game.id, described(game)]));
}

export const allGames = () => [...games.values()];

/** A game that was installed after the page was opened can still be listed, by its id. */
export const gameOf = (id) =>
  games.get(id) ?? { id, name: id, houseRules: [], endings: [], board: new Board(null) };

/** The game's few words for a way to end or to go out, with a capital. */
export function endingLabel(game, reason) {
  const label = game.endings.find((ending) => ending.reason === reason)?.label ?? reason;
  return label.replace(/^./u, (letter) => letter.toLocaleUpperCase());
}
