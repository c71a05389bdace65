// Streams that outlive their connections, and the clock that they set.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { startProxy } from "../proxy.js";
import { eventually } from "../stolik.js";
import { client, collect, guest, heard, numbersIn, phoneState, shooting } from "./setup.js";

async function behindProxy(t, options) {
  const proxy = await startProxy(t);
  const [ola, jan] = [await guest(t, { url: proxy.url, ...options }), await guest(t)];
  return { proxy, ola, jan, match: await shooting(jan, ola) };
}

for (const [fault, cause] of Object.entries({
  "a lost update": (proxy) => proxy.lose('"number":3'),
  "a silent connection": (proxy) => proxy.silence(),
  "an outage": (proxy) => setTimeout(proxy.outage(), 300),
})) {
  test(`a match is followed through ${fault}, with each move once`, async (t) => {
    const { proxy, ola, jan, match } = await behindProxy(t, { timeoutMs: 500 });
    const updates = collect(ola.matches.follow(match.id));
    await eventually(() => updates.length);
    const connection = heard(ola, "connection");
    cause(proxy);
    await jan.matches.play(match, "A1");
    await eventually(() => numbersIn(updates).includes(3));
    await jan.matches.resign(match.id);
    await eventually(() => updates.at(-1).match.outcome && proxy.sockets() === 0);
    assert.deepEqual([numbersIn(updates), connection.slice(0, 2), updates.error], [[1, 2, 3], [false, true], undefined]);
  });
}

test("a match is let go in the background, and caught up with on return", async (t) => {
  const appState = phoneState();
  const { proxy, ola, jan, match } = await behindProxy(t, { appState });
  const [updates, connection] = [collect(ola.matches.follow(match.id, { afterMove: 1 })), heard(ola, "connection")];
  await eventually(() => updates.length);
  appState.become("background");
  await eventually(() => proxy.sockets() === 0);
  const mine = collect(ola.matches.followMine());
  await jan.matches.play(match, "A1");
  await eventually(() => mine.some((update) => update.match?.moveCount === 3));
  assert.deepEqual(numbersIn(updates), [2]);

  proxy.silence(); // as a phone's system leaves the socket of an app that it has suspended
  const timers = t.mock.method(globalThis, "setTimeout").mock;
  appState.become("active");
  assert.ok(timers.calls.some((call) => call.arguments[1] === 3000));
  await eventually(() => numbersIn(updates).length === 2 && connection.length === 2);
  assert.deepEqual(numbersIn(updates), [2, 3]);
  ola.close();
  assert.equal(appState.listeners.size, 0);
});

test("a slow reader gets the latest state, and never one from before its own move", async (t) => {
  const [ola, jan] = [await guest(t), await guest(t)];
  const { id, inviteCode } = await ola.matches.create({ game: "FLOTYLLA", firstSeat: 1 });
  const joined = await jan.matches.join({ inviteCode });
  const [witness, reader] = [collect(ola.matches.follow(id)), ola.matches.follow(id)[Symbol.asyncIterator]()];
  const { match } = (await reader.next()).value;
  await jan.matches.play(joined, "fleet random");
  await eventually(() => numbersIn(witness).length === 1);
  await ola.matches.play(match, "fleet random");
  const { value } = await reader.next();
  assert.deepEqual([numbersIn([value]), value.match.legalMoves], [[1, 2], []]);
});

test("my matches resume with what ended meanwhile, and without what did not change", async (t) => {
  const { proxy, ola, jan, match } = await behindProxy(t);
  await ola.matches.create({ game: "KOD" });
  const updates = collect(ola.matches.followMine());
  await eventually(() => updates.length === 3);
  const endOutage = proxy.outage();
  await jan.matches.resign(match.id);
  endOutage();
  await eventually(() => updates.length > 3 && updates.at(-1).caughtUp);
  assert.deepEqual(updates.slice(3).map(({ match }) => match?.status), ["FINISHED", undefined]);
});

test("a challenge and a seek that were settled meanwhile are not missed", async (t) => {
  const { proxy, ola, jan } = await behindProxy(t);
  const terms = { game: "KOD", clock: { perMoveSeconds: 4321 } };
  const challenge = await ola.lobby.challenge({ ...terms, opponentId: jan.id });
  const unanswered = await jan.lobby.challenge({ game: "FLOTYLLA", opponentId: ola.id });
  await ola.lobby.seek({ game: "FLOTYLLA", clock: { perMoveSeconds: 43210 } });
  const updates = collect(ola.lobby.follow());
  await eventually(() => updates.length === 4);
  const endOutage = proxy.outage();
  const match = await jan.lobby.acceptChallenge(challenge.id);
  const other = client(t);
  await other.auth.signInWithToken(await ola.auth.token());
  await other.lobby.cancelSeek(updates.find(({ seek }) => seek).seek.id);
  endOutage();
  await eventually(() => updates.length > 4 && updates.at(-1).caughtUp);
  const settled = updates.slice(4, -1).map(({ challenge, seek }) => challenge?.matchId ?? seek.status);
  assert.deepEqual(new Set(settled), new Set([match.id, "CANCELLED"]));
  await ola.lobby.declineChallenge(unanswered.id);
  await eventually(() => updates.at(-1).challenge?.status === "DECLINED");
});

test("an app's own subscription resumes from its own cursor, and a spectator may sign in", async (t) => {
  const proxy = await startProxy(t);
  const [ola, jan, visitor] = [await guest(t), await guest(t), client(t, { url: proxy.url })];
  const match = await shooting(ola, jan, { isPrivate: false });
  const text = `subscription ($id: ID!, $after: Int) {
    update: matchUpdates(matchId: $id, afterMove: $after) { match { moveCount mySeat } moves { number } }
  }`;
  const resume = ({ update }) => ({ after: update.match.moveCount });
  const messages = collect(visitor.subscribe(text, { id: match.id, after: 0 }, { resume }));
  await eventually(() => messages.length);
  proxy.lose('"number":3');
  await ola.matches.play(match, "A1");
  await visitor.auth.signInWithToken(await jan.auth.token());
  await eventually(() => messages.at(-1).update.match.mySeat === 1);
  assert.deepEqual(numbersIn(messages.map(({ update }) => update)), [1, 2, 3]);
});

test("a refusal ends its own stream alone, and leaving a loop closes the socket", async (t) => {
  const { proxy, ola, match } = await behindProxy(t);
  const missing = collect(ola.matches.follow(randomUUID()));
  const stream = ola.matches.follow(match.id);
  for await (const _update of stream) if (await eventually(() => missing.error)) break;
  assert.equal(missing.error.code, "NOT_FOUND");
  await eventually(() => proxy.sockets() === 0);
  assert.throws(() => collect(stream), /one reader/);
});

test("clocks follow the server, whatever the device's time", async (t) => {
  const trueNow = Date.now;
  t.mock.method(Date, "now", () => trueNow() - 86_400_000);
  const [ola, jan] = [await guest(t), await guest(t)];
  const match = await shooting(ola, jan, { clock: { initialSeconds: 6000 } });
  const [running, stopped] = match.seats;
  assert.ok(Math.abs(ola.clock.now() - trueNow()) < 60_000);
  const [before, trueElapsed] = [ola.clock.secondsLeft(running), performance.now.bind(performance)];
  assert.ok(before <= running.remainingSeconds + 0.001 && before > 5900);
  const skip = t.mock.method(performance, "now", () => trueElapsed() + 1_000_000).mock;
  assert.ok(before - ola.clock.secondsLeft(running) >= 1000);
  assert.equal(ola.clock.secondsLeft(stopped), stopped.remainingSeconds);
  skip.mockImplementation(() => trueElapsed() + 7_000_000);
  assert.equal(ola.clock.secondsLeft(match), 0);
});
