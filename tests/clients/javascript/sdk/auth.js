// Signing in, and staying signed in.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { startProxy } from "../proxy.js";
import { eventually, post } from "../stolik.js";
import { client, collect, guest, heard, phoneStorage } from "./setup.js";

const { CLIENT_ID, ID_TOKEN } = process.env;
const app = { clientId: CLIENT_ID, version: "2.0.0" };
const newAccount = () => ({ name: `Ola ${randomUUID().slice(0, 8)}`, password: "a long and unusual password" });

test("a double tap, a lost answer and the next launch all make one guest", async (t) => {
  const [proxy, storage] = [await startProxy(t), phoneStorage()];
  const stolik = client(t, { url: proxy.url, storage });
  proxy.lose('"createGuest"');
  const taps = await Promise.all([stolik.auth.signInAsGuest(), stolik.auth.signInAsGuest()]);
  const relaunched = client(t, { url: proxy.url, storage });
  const ids = [await relaunched.auth.playerId(), (await relaunched.auth.signInAsGuest()).player.id];
  assert.equal(new Set([...ids, ...taps.map(({ player }) => player.id)]).size, 1);
  const keys = proxy.sent.match(/"stolikKey0":"\w+"/g);
  assert.deepEqual([keys.length, new Set(keys).size], [2, 1]);
});

test("an ended session is reported once and forgotten, and the device signs in again", async (t) => {
  const stolik = client(t, { app, storage: phoneStorage() });
  const { player } = await stolik.auth.signInWithDevice({ name: "Ewa" });
  const [ended, mine, lobby] = [heard(stolik, "sessionEnded"), collect(stolik.matches.followMine()), collect(stolik.lobby.follow())];
  await eventually(() => mine.length && lobby.length);
  const elsewhere = client(t);
  await elsewhere.auth.signInWithToken(await stolik.auth.token());
  await elsewhere.auth.signOut();
  await eventually(() => mine.error && lobby.error && ended.length);
  assert.deepEqual([mine.error.code, lobby.error.code, ended.length], ["UNAUTHENTICATED", "UNAUTHENTICATED", 1]);
  assert.equal(await stolik.auth.playerId(), null);
  assert.equal((await stolik.auth.signInWithDevice()).player.id, player.id);
});

test("a tab with an ended token leaves another tab's newer one in storage", async (t) => {
  const storage = phoneStorage();
  const [stale, fresh] = [await guest(t, { storage }), client(t, { storage })];
  await fresh.auth.signOut();
  const { player } = await fresh.auth.signInAsGuest();
  await assert.rejects(stale.matches.create({ game: "KOD" }), { code: "UNAUTHENTICATED" });
  assert.deepEqual([(await fresh.matches.mine()).nodes, (await stale.auth.me()).id], [[], player.id]);
});

test("a wrong password ends no session, and a right one offers the guest's matches", async (t) => {
  const [account, first, second] = [newAccount(), await guest(t), await guest(t)];
  assert.equal((await first.auth.signUp(account)).player.id, first.id);
  const match = await second.matches.create({ game: "KOD" });
  const mine = collect(second.matches.followMine());
  await assert.rejects(second.auth.signInWithPassword({ ...account, password: "wrong" }), { code: "UNAUTHENTICATED" });
  assert.deepEqual([await second.auth.playerId(), mine.error], [second.id, undefined]);

  const { player, previousToken } = await second.auth.signInWithPassword(account);
  assert.equal((await eventually(() => mine.error)).code, "UNAUTHENTICATED");
  await second.auth.mergeGuest(previousToken);
  assert.deepEqual([player.id, (await first.matches.mine()).nodes[0].id], [first.id, match.id]);
  await second.auth.deleteAccount({ password: account.password });
  assert.deepEqual([await second.auth.token(), await first.auth.me()], [null, null]);
});

test("an ID token leads a second device to the same player, and so does that device's key from then on", async (t) => {
  const [first, second] = [client(t, { app }), client(t, { app })];
  const { player } = await first.auth.signInWithDevice();
  assert.deepEqual(await first.auth.signInWithIdToken({ idToken: ID_TOKEN }), { player, previousToken: null });
  assert.notEqual((await second.auth.signInWithDevice()).player.id, player.id);
  await assert.rejects(second.auth.signInWithIdToken({ idToken: "a.b.c" }), { rule: "BAD_ID_TOKEN" });
  assert.ok((await second.auth.signInWithIdToken({ idToken: ID_TOKEN })).previousToken);
  assert.equal((await second.auth.signInWithDevice()).player.id, player.id); // the next launch
  await second.auth.linkDevice();
  await second.auth.signOut();
  assert.equal((await second.auth.signInWithDevice()).player.id, player.id);
});

test("whatever is found in storage, the client starts signed out", async (t) => {
  for (const found of ["", "null", "{", '{"token":7}', '{"token":"gone","playerId":"1"}']) {
    const storage = { getItem: () => found, setItem() {}, removeItem() {} };
    assert.equal(await client(t, { storage }).auth.me(), null);
  }
});

test("a keychain that is locked at launch loses nobody", async (t) => {
  const storage = phoneStorage();
  const { id } = await guest(t, { storage });
  const stolik = client(t, { storage });
  t.mock.method(storage, "getItem", () => Promise.reject(new Error("locked")), { times: 1 });
  await assert.rejects(stolik.auth.signInAsGuest(), /locked/);
  assert.equal((await stolik.auth.signInAsGuest()).player.id, id);
});

test("an old build is told to update, in requests and streams", async (t) => {
  const stolik = client(t, { app: { ...app, version: "1.9" } });
  const told = heard(stolik, "updateRequired");
  await assert.rejects(stolik.auth.signInAsGuest(), { code: "UPDATE_REQUIRED" });
  const updates = collect(stolik.matches.follow(randomUUID()));
  await eventually(() => updates.error);
  assert.deepEqual(told.map(({ code }) => code), ["UPDATE_REQUIRED", "UPDATE_REQUIRED"]);
});

test("a token that is refused replaces nobody", async (t) => {
  const stolik = await guest(t);
  await assert.rejects(stolik.auth.signInWithToken("made-up"), { code: "UNAUTHENTICATED" });
  assert.equal((await stolik.auth.me()).id, stolik.id);
  const { token, player } = await post("/guests");
  assert.equal((await stolik.auth.signInWithToken(token)).player.id, player.id);
});
