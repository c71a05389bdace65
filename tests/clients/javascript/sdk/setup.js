// Clients of the installed SDK, for one test each.

import { Stolik } from "@stolik/client";

import { server } from "../stolik.js";

export function client(t, options) {
  const stolik = new Stolik({ url: server, language: "en", ...options });
  t.after(() => stolik.close());
  return stolik;
}

export async function guest(t, options) {
  const stolik = client(t, options);
  return Object.assign(stolik, { id: (await stolik.auth.signInAsGuest()).player.id });
}

/** Flotylla with both fleets placed, and the first player to shoot. */
export async function shooting(first, second, terms) {
  const { inviteCode } = await first.matches.create({ game: "FLOTYLLA", firstSeat: 0, isPrivate: true, ...terms });
  let match = await second.matches.join({ inviteCode });
  for (const player of [second, first]) ({ match } = await player.matches.play(match, "fleet random"));
  return match;
}

/** A list that grows with the stream's updates, and with the error that ends it. */
export function collect(stream) {
  const updates = [];
  stream.listen((update) => updates.push(update), (error) => (updates.error = error));
  return updates;
}

export const numbersIn = (updates) => updates.flatMap(({ moves }) => moves.map(({ number }) => number));

export function heard(stolik, event) {
  const values = [];
  stolik.on(event, (value) => values.push(value));
  return values;
}

/** Asynchronous as AsyncStorage, and as choosy about keys as SecureStore. */
export function phoneStorage() {
  const items = new Map();
  const checked = (key) => /^[\w.-]+$/.exec(key)[0];
  return {
    items,
    getItem: async (key) => items.get(checked(key)) ?? null,
    setItem: async (key, value) => void items.set(checked(key), value),
    removeItem: async (key) => void items.delete(checked(key)),
  };
}

/** As React Native's AppState. */
export function phoneState() {
  const listeners = new Set();
  return {
    listeners,
    currentState: "active",
    addEventListener: (_type, listener) => (listeners.add(listener), { remove: () => listeners.delete(listener) }),
    become(state) {
      this.currentState = state;
      for (const listener of listeners) listener(state);
    },
  };
}
