// Random keys, for requests and for devices.

import type { Settings } from "./options.js";

const KEY_BYTES = 24;

/** It only has to differ from the player's other keys, so any randomness will do. */
export function requestKey({ randomBytes = guessableBytes }: Settings): string {
  return hex(randomBytes(KEY_BYTES));
}

/** Whoever guesses it can sign in as the player. */
export function secretKey({ randomBytes }: Settings): string {
  if (!randomBytes) {
    throw new TypeError("There is no crypto.getRandomValues here. Pass the option randomBytes, from a secure source.");
  }
  return hex(randomBytes(KEY_BYTES));
}

function guessableBytes(count: number): Uint8Array {
  return new Uint8Array(count).map(() => Math.random() * 256);
}

function hex(bytes: Uint8Array): string {
  if (bytes?.length !== KEY_BYTES) throw new TypeError("randomBytes(count) must return that many bytes, at once.");
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
