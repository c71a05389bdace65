// What the checks need of the server, through plain `fetch`.

import { setTimeout } from "node:timers/promises";

export const server = process.env.STOLIK_URL;

export async function post(path, token, body = {}) {
  const headers = { Authorization: token ? `Bearer ${token}` : "" };
  const response = await fetch(`${server}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** A match of Flotylla between two new guests, in which both fleets are placed. */
export async function startMatch(options = {}) {
  const [host, guest] = [(await post("/guests")).token, (await post("/guests")).token];
  const { id, inviteCode } = await post("/matches", host, { game: "FLOTYLLA", firstSeat: 0, ...options });
  await post("/invites/accept", guest, { inviteCode });
  const play = (token, notation) => post(`/matches/${id}/moves`, token, { notation });
  for (const token of [host, guest]) await play(token, "fleet random");
  return { id, host, guest, play, resign: () => post(`/matches/${id}/resign`, guest) };
}

/** Waits until `check()` gives something true, and returns it. The limit only ends a hang. */
export async function eventually(check) {
  for (const end = Date.now() + 60_000; Date.now() < end; await setTimeout(10)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`It never happened: ${check}`);
}
