// event-source-polyfill, which can send a token, and resumes through the query string.

import assert from "node:assert/strict";
import { test } from "node:test";

import polyfill from "event-source-polyfill";

import { startMatch } from "./stolik.js";

test("it resumes after a lost connection, with no gap or repeat", async (t) => {
  const { id, host, guest, play } = await startMatch({ isPrivate: true });
  // This address loses the connection that first tells of move 3.
  const address = `${process.env.UNRELIABLE_URL}/api/v1/matches/${id}/events?afterMove=0`;
  const events = new polyfill.EventSourcePolyfill(address, { headers: { Authorization: `Bearer ${host}` } });
  t.after(() => events.close());
  t.mock.method(console, "error", () => {});
  const numbers = [];
  await new Promise((resolve, reject) => {
    events.onerror = (error) => error.status && reject(new Error(`refused with ${error.status}`));
    events.onmessage = ({ data }) => {
      numbers.push(...JSON.parse(data).moves.map(({ number }) => number));
      if (numbers.at(-1) === 2) play(host, "A1").then(() => play(guest, "A1"));
      if (numbers.at(-1) === 4) resolve();
    };
  });
  assert.deepEqual(numbers, [1, 2, 3, 4]);
});
