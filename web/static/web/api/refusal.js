// The server's "no", from a payload's `error`, GraphQL's own `errors` or a REST problem.

import { _, language } from "../ui/text.js";

const PASSING = ["UNAVAILABLE", "RATE_LIMITED", "INTERNAL_ERROR"];

/** The API's messages for these tell a program what to do. */
const FOR_A_PLAYER = new Map([
  ["STALE", _("Something changed just before that arrived. Take a look, and try again.")],
  ["KEY_REUSED", _("That did not go through. Try again.")],
  ["UNAVAILABLE", _("The server is having trouble. Try again in a moment.")],
  ["INTERNAL_ERROR", _("The server is having trouble. Try again in a moment.")],
]);

export class Refusal extends Error {
  constructor(error) {
    const { code, rule, retryAfterSeconds } = { ...error.extensions, ...error };
    const isTooOften = code === "RATE_LIMITED" && retryAfterSeconds > 0;
    super(
      isTooOften
        ? _("Too many tries for now. Try again {when}.", { when: inWords(retryAfterSeconds) })
        : (FOR_A_PLAYER.get(code) ?? error.message ?? error.detail),
    );
    Object.assign(this, { code, rule });
  }

  /** Whether the very same request may work later. */
  get isPassing() {
    return PASSING.includes(this.code);
  }
}

function inWords(seconds) {
  const [unit, length] =
    seconds > 3600 ? ["hour", 3600] : seconds > 60 ? ["minute", 60] : ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(Math.ceil(seconds / length), unit);
}
