// Clients generated from the OpenAPI file. That this compiles is half of the check.

import assert from "node:assert/strict";
import { test } from "node:test";

import createFetchClient from "openapi-fetch";

import { createClient } from "./generated/hey-api/client/index.js";
import * as api from "./generated/hey-api/index.js";
import type { paths } from "./generated/openapi.js";

const baseUrl = process.env.STOLIK_URL;

async function first<Update>({ stream }: { stream: AsyncGenerator<Update, unknown> }): Promise<Update> {
  for await (const update of stream) return update;
  throw new Error("The stream was empty.");
}

test("@hey-api/openapi-ts types the events that arrive", async (t) => {
  const guest = await api.createGuest({ baseUrl, throwOnError: true });
  const client = createClient({ baseUrl, auth: guest.data.token });
  const sure = { client, throwOnError: true } as const;
  const live = { client, signal: t.signal, sseMaxRetryAttempts: 1 };
  const match = await api.createMatch({ ...sure, body: { game: "KOD", bots: ["EASY"], firstSeat: 0 } });
  const cup = await api.createTournament({ ...sure, body: { name: "Cup", game: "KOD" } });
  const path = { matchId: match.data.id };
  await api.play({ ...sure, path, body: { notation: "R@D5" } });

  const update = await first(await api.matchUpdates({ ...live, path, query: { afterMove: 0 } }));
  assert.equal(update.moves[0].notation, "R@D5");
  const { view } = update.match;
  assert.deepEqual(view?.__typename === "KodView" && view.banned, ["RED"]);
  // @ts-expect-error: it would compile if events were of type `any`
  assert.equal(update.data, undefined);
  assert.equal((await first(await api.myMatchUpdates(live))).match?.id, match.data.id);
  assert.equal((await first(await api.myLobbyUpdates(live))).caughtUp, true);
  const ofCup = await api.tournamentUpdates({ ...live, path: { tournamentId: cup.data.id } });
  assert.equal((await first(ofCup)).name, "Cup");
});

test("openapi-typescript demands no field that has a default", async () => {
  const guest = await createFetchClient<paths>({ baseUrl }).POST("/api/v1/guests", { body: {} });
  const headers = { Authorization: `Bearer ${guest.data?.token}` };
  const client = createFetchClient<paths>({ baseUrl, headers });
  const match = await client.POST("/api/v1/matches", { body: { game: "KOD", bots: ["MEDIUM"], firstSeat: 0 } });
  const played = await client.POST("/api/v1/matches/{matchId}/moves", {
    params: { path: { matchId: match.data?.id ?? "" }, header: { "Idempotency-Key": "1" } },
    body: { notation: "R@D5" },
  });
  assert.equal(played.data?.move.number, 1);
  const cup = await client.POST("/api/v1/tournaments", {
    body: { name: "Cup", game: "KOD", kod: { mustClaim: true }, clock: { initialSeconds: 60 } },
  });
  assert.equal(cup.data?.name, "Cup");
  // @ts-expect-error: what has no default is still demanded
  const refused = await client.POST("/api/v1/matches", { body: {} });
  assert.equal(refused.error?.field, "game");
});
