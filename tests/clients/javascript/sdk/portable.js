// The bundle that React Native would load, run with none of the globals that a phone may lack.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import WebSocket from "ws";

import { eventually, server } from "../stolik.js";
import { collect, guest, numbersIn, phoneState, phoneStorage, shooting } from "./setup.js";

const { outputFiles } = await build({
  stdin: { contents: 'export * from "@stolik/client";', resolveDir: "." },
  bundle: true,
  minify: true,
  write: false,
  platform: "neutral",
  conditions: ["react-native", "node"],
  format: "iife",
  globalName: "sdk",
});
const { Stolik } = runInNewContext(`${outputFiles[0].text}; sdk`, { AbortController, clearTimeout, fetch, setTimeout, WebSocket });

test("it plays with no DOM, crypto, URL or Node.js", async (t) => {
  const storage = phoneStorage();
  await assert.rejects(new Stolik({ url: server, storage }).auth.signInWithDevice(), /randomBytes/);
  await new Stolik({ url: server, storage, randomBytes }).auth.signInWithDevice();
  const phone = new Stolik({ url: server, storage, appState: phoneState() });
  t.after(() => phone.close());
  const match = await shooting(phone, await guest(t));
  const updates = collect(phone.matches.follow(match.id));
  await phone.matches.play(match, "A1");
  await eventually(() => numbersIn(updates).length === 3);
  assert.ok(phone.clock.secondsLeft(match) > 0);
});

test("it is as small as the docs say", (t) => {
  const size = gzipSync(outputFiles[0].contents).length;
  t.diagnostic(`${outputFiles[0].contents.length} bytes, and ${size} gzipped`);
  assert.ok(size < 20_000, `${size} bytes`);
});
