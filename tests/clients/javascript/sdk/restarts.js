// Two players play on while the Python test stops the server, whenever this asks for it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../stolik.js";
import { guest, heard, shooting } from "./setup.js";

test("a match goes on across restarts", async (t) => {
  const players = [await guest(t, { retryForMs: 200_000 }), await guest(t, { retryForMs: 200_000 })];
  const { id } = await shooting(...players);
  async function playOut(stolik) {
    const [numbers, connection] = [[], heard(stolik, "connection")];
    for await (const { match, moves } of stolik.matches.follow(id)) {
      numbers.push(...moves.map(({ number }) => number));
      if (match.legalMoves.length === 0) continue;
      if ([4, 7].includes(match.moveCount)) {
        console.log(`Stop the server at move ${match.moveCount}.`);
        await eventually(() => connection.at(-1) === false);
      }
      if (match.moveCount === 10) await stolik.matches.resign(id);
      else await stolik.matches.play(match, match.legalMoves[0]);
    }
    return numbers;
  }
  const everyMove = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  assert.deepEqual(await Promise.all(players.map(playOut)), [everyMove, everyMove]);
});
