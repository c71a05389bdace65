// The inbox, friends, presence and emotes.

import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { test } from "node:test";

import { startProxy } from "../proxy.js";
import { eventually } from "../stolik.js";
import { collect, guest, shooting } from "./setup.js";

test("a notification that was lost on its way comes once, and is marked as read", async (t) => {
  const proxy = await startProxy(t);
  const [ola, jan] = [await guest(t, { url: proxy.url }), await guest(t)];
  const updates = collect(ola.inbox.follow());
  await eventually(() => updates.length);
  proxy.lose("FRIEND_REQUEST");
  assert.equal(await jan.friends.request(ola.id), "SENT");
  await eventually(() => updates.filter(({ caughtUp }) => caughtUp).length === 2);
  const told = updates.filter(({ notification }) => notification);
  assert.deepEqual(told.map(({ notification, unreadCount }) => [notification.player.id, unreadCount]), [[jan.id, 1]]);
  assert.deepEqual((await ola.inbox.list({ unread: true })).nodes, [told[0].notification]);
  assert.equal(await ola.inbox.markRead(), 0);
  await eventually(() => updates.at(-1).notification?.isRead);
});

test("a friend is accepted though the answer is lost, and has a score", async (t) => {
  const proxy = await startProxy(t);
  const [ola, jan] = [await guest(t, { url: proxy.url }), await guest(t)];
  await jan.matches.resign((await shooting(jan, ola)).id);
  const [{ player }] = await jan.friends.recentOpponents();
  await jan.friends.request(player.id);
  assert.equal((await ola.friends.pending({ incoming: true })).nodes[0].player.id, jan.id);
  proxy.lose('"FRIENDS"');
  assert.equal(await ola.friends.accept(jan.id), "FRIENDS");
  assert.deepEqual((await ola.friends.list()).nodes[0].player.headToHead, { wins: 1, draws: 0, losses: 0 });
  assert.equal(await ola.friends.end(jan.id), "NONE");
});

test("a player sees the other come to the table, and gets their emotes", async (t) => {
  const [ola, jan] = [await guest(t, { language: "pl" }), await guest(t)];
  const { id } = await shooting(ola, jan);
  const [emotes, updates] = [collect(ola.matches.followEmotes(id)), collect(ola.matches.follow(id))];
  const isThere = () => updates.at(-1)?.match.seats[1].isConnected;
  await eventually(() => isThere() === false);
  collect(jan.matches.follow(id));
  await eventually(isThere);
  await jan.matches.sendEmote(id, (await jan.matches.emotes())[0].emote);
  await eventually(() => emotes.length);
  assert.deepEqual([emotes[0].seat, emotes[0].text], [1, "Cześć!"]);
});

test("the home screen has the match that waits first", async (t) => {
  const [ola, jan] = [await guest(t), await guest(t)];
  const [waiting] = [await shooting(ola, jan), await shooting(jan, ola)];
  const [first] = (await ola.matches.mine({ byUrgency: true })).nodes;
  assert.deepEqual([first.id, first.lastMove.number, await ola.matches.turnCount()], [waiting.id, 2, 1]);
});

test("a browser is registered for push once, and a phone needs an app", async (t) => {
  const ola = await guest(t);
  const keys = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
  const subscription = { endpoint: (await startProxy(t)).url, keys };
  assert.equal(await ola.inbox.registerWebPushDevice(subscription), await ola.inbox.registerWebPushDevice(subscription));
  assert.equal(Buffer.from(await ola.inbox.webPushKey(), "base64url").length, 65);
  await assert.rejects(ola.inbox.registerWebPushDevice({}), /toJSON/);
  await assert.rejects(ola.inbox.registerFcmDevice("a-token"), /app/);
});
