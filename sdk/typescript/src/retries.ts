// Whether, and after how long, something that failed is tried again.

import type { StolikError } from "./errors.js";

const FIRST_WAIT_MS = 250;
export const LONGEST_WAIT_MS = 10_000;

/** Nobody knows whether the request was carried out. */
export function isInDoubt({ code }: StolikError): boolean {
  return code === "NO_ANSWER" || code === "UNAVAILABLE";
}

/** With no time to wait it is a quota, which waiting does not free. */
export function isTooSoon({ code, retryAfterSeconds }: StolikError): boolean {
  return code === "RATE_LIMITED" && retryAfterSeconds !== undefined;
}

/** It is partly random, so that clients do not all return at once after a restart. */
export function waitMs({ retryAfterSeconds = 0 }: StolikError, failures: number): number {
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
  return Math.max(backoff, retryAfterSeconds * 1000);
}
