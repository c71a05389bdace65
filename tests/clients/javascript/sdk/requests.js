// Keys, retries and refusals.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hasCode, Stolik, StolikError } from "@stolik/client";
import fc from "fast-check";
import { parse } from "graphql";

import { startProxy } from "../proxy.js";
import { eventually, server } from "../stolik.js";
import { client, guest, shooting } from "./setup.js";

/** A `fetch` that gives these answers first, and then the server's. */
function answering(...answers) {
  const standIn = (...request) => (standIn.calls++, answers.shift()?.() ?? fetch(...request));
  return Object.assign(standIn, { calls: 0, answers });
}
const refusing = (status, extensions) => () => Response.json({ errors: [{ message: "No.", extensions }] }, { status });

test("a match and a move whose answers are lost are made once", async (t) => {
  const proxy = await startProxy(t);
  const [ola, jan] = [await guest(t, { url: proxy.url }), await guest(t)];
  proxy.lose('"createMatch"', '"play"');
  const match = await shooting(ola, jan);
  assert.deepEqual([proxy.unspent, match.moveCount, (await ola.matches.mine()).nodes.length], [[], 2, 1]);
});

test("a move outlasts a proxy's 502s, and a double tap plays one", async (t) => {
  const proxy = await startProxy(t);
  const [ola, jan] = [await guest(t, { url: proxy.url }), await guest(t)];
  const match = await shooting(ola, jan, { flotylla: { extraShotOnHit: true } });
  const endOutage = proxy.outage();
  const taps = Promise.allSettled([ola.matches.play(match, "A1"), ola.matches.play(match, "A2")]);
  await eventually(() => proxy.count('"notation":"A1"') > 0);
  endOutage();
  assert.deepEqual((await taps).map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  assert.equal((await jan.matches.get(match.id)).moveCount, 3);
});

test("what is not safe to repeat is sent once", async (t) => {
  const proxy = await startProxy(t);
  const [ola, jan] = [await guest(t, { url: proxy.url }), await guest(t)];
  const { id } = await jan.matches.join({ matchId: (await ola.matches.create({ game: "KOD" })).id });
  proxy.lose('"result"');
  await assert.rejects(ola.matches.offerDraw(id), { code: "NO_ANSWER" });
  assert.deepEqual([proxy.count("offerDraw("), (await jan.matches.get(id)).drawOffers], [1, [0]]);
  proxy.lose('"result"');
  assert.equal((await ola.matches.resign(id)).outcome.winner, 1);
  assert.equal(proxy.count("resign("), 2);
});

test("a short Retry-After is waited for, but not a long one, a quota or a fault", async (t) => {
  const fetch = answering();
  const stolik = await guest(t, { fetch });
  const rename = () => stolik.request('mutation { changeName(name: "Ola") { __typename } }');
  const attempts = async (act, answer) => {
    fetch.calls = 0;
    fetch.answers.push(answer);
    const outcome = await act().then(() => "done", ({ code }) => code);
    return [outcome, fetch.calls];
  };
  const timers = t.mock.method(globalThis, "setTimeout").mock;
  assert.deepEqual(await attempts(rename, refusing(429, { code: "RATE_LIMITED", retryAfterSeconds: 1 })), ["done", 2]);
  assert.ok(timers.calls.some((call) => call.arguments[1] === 1000));
  assert.deepEqual(await attempts(rename, () => new Response("Slow down", { status: 429 })), ["done", 2]);
  const unavailable = refusing(503, { code: "UNAVAILABLE" });
  assert.deepEqual(await attempts(rename, unavailable), ["UNAVAILABLE", 1]);
  const create = () => stolik.matches.create({ game: "KOD" });
  assert.deepEqual(await attempts(create, unavailable), ["done", 2]);
  for (const facts of [{ code: "RATE_LIMITED", retryAfterSeconds: 300 }, { code: "RATE_LIMITED" }, { code: "INTERNAL_ERROR" }]) {
    assert.deepEqual(await attempts(create, refusing(200, facts)), [facts.code, 1]);
  }
});

test("a request that meets silence is sent again, and one that never gets through fails", async (t) => {
  const proxy = await startProxy(t);
  const stolik = await guest(t, { url: proxy.url, timeoutMs: 500 });
  proxy.silence();
  assert.equal((await stolik.auth.me()).id, stolik.id);
  proxy.outage();
  await assert.rejects(stolik.request("{ me { id } }", {}, { retryForMs: 300 }), { code: "NO_ANSWER", message: /502/ });
  const waiting = stolik.auth.me();
  await eventually(() => proxy.count("query Me") > 2);
  stolik.close();
  await assert.rejects(waiting, { name: "AbortError" });
  await assert.rejects(stolik.request("{ me { id } }", {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.equal(await stolik.auth.playerId(), stolik.id);
});

test("a refusal has its code and rule, and a message in the player's language", async (t) => {
  const [ola, jan] = [await guest(t, { language: "pl-PL" }), await guest(t)];
  const match = await shooting(ola, jan);
  const refusal = await ola.matches.play(match, "K11").catch((error) => error);
  assert.ok(refusal instanceof StolikError && hasCode(refusal, "STALE", "ILLEGAL_MOVE") && refusal.requestId);
  assert.deepEqual([refusal.rule, /plansz/.test(refusal.message)], ["OFF_BOARD", true]);
  ola.setLanguage("en");
  await assert.rejects(ola.matches.play(match, "K11"), { message: /off the board/ });
});

test("an app's own mutations get keys and throw refusals, however they are written", async (t) => {
  const proxy = await startProxy(t);
  const stolik = await guest(t, { url: proxy.url });
  const twoCups = `mutation ($cup: TournamentInput!) {
    __typename
    a: createTournament(input: $cup) { ...Made }
    b: createTournament(input: $cup) { ...Made error { code } }
  } fragment Made on TournamentPayload { tournament { id } }`;
  const cup = { name: 'A "cup" { of } $ours', game: "KOD" };
  proxy.lose('"tournament"');
  const { a, b } = await stolik.request(parse(twoCups), { cup }, { key: "mine" });
  assert.notEqual(a.tournament.id, b.tournament.id);
  assert.deepEqual((await stolik.request(new String(twoCups), { cup }, { key: "mine" })).b, b);
  assert.equal((await stolik.request("{ myTournaments { nodes { id } } }")).myTournaments.nodes.length, 2);
  await assert.rejects(stolik.request(twoCups, { cup: { ...cup, name: "" } }), { code: "INVALID_INPUT", field: "name" });
  await assert.rejects(stolik.request("{ nothing }"), { code: "INVALID_INPUT", message: /nothing/ });
});

test("a mistake in the app is named", async (t) => {
  for (const url of [undefined, "", "play.example", "ws://play.example", "https://play.example/?a"]) {
    assert.throws(() => new Stolik({ url }), /url must be/);
  }
  assert.throws(() => client(t, { timeoutMs: NaN }), /timeoutMs must be/);
  assert.throws(() => client(t, { app: { clientId: "a" } }), /version/);
  const stolik = client(t, { url: `${server}/graphql/` });
  assert.equal((await stolik.request("{ me { id } }")).me, null);
  assert.throws(() => stolik.on("signedOut", () => {}), /sessionEnded/);
  assert.throws(() => stolik.subscribe("{ me { id } }"), /request\(\)/);
  await assert.rejects(stolik.request("query A { me { id } } query B { me { id } }"), /one operation/);
  await assert.rejects(stolik.matches.play("an id", "A1"), /takes the match/);
  await assert.rejects(stolik.auth.signInWithIdToken({ idToken: "a" }), /option app/);
  await assert.rejects(client(t, { randomBytes: async () => [] }).auth.signInAsGuest(), /randomBytes/);
  await assert.rejects(client(t, { url: `${server}/api/v1` }).request("{ me { id } }"), /HTTP 404.*url/);
});

test("any answer at all gives data or a StolikError", async (t) => {
  const shaped = fc.record({ data: fc.jsonValue(), errors: fc.jsonValue() }, { requiredKeys: [] });
  const erring = fc.record({ errors: fc.array(fc.record({ message: fc.string(), extensions: fc.jsonValue() })) });
  const bodies = fc.oneof(fc.string(), fc.json(), fc.oneof(shaped, erring).map(JSON.stringify));
  const property = fc.asyncProperty(bodies, fc.constantFrom(200, 302, 404, 429, 502), async (body, status) => {
    const stolik = client(t, { retryForMs: 0, fetch: async () => new Response(body, { status }) });
    const outcome = await stolik.request("mutation { logOut { token } }").catch((error) => error);
    assert.ok(outcome instanceof Error ? outcome instanceof StolikError && outcome.code : typeof outcome === "object");
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
