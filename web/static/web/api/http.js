// GraphQL over HTTP. A request is sent until it is answered, so what must happen once has a key.

import { backOff, pause, whileOffline } from "./connection.js";
import { readAnswer } from "./names.js";
import { Refusal } from "./refusal.js";
import { ping } from "./socket.js";
import { headers, leaveIfStale } from "./token.js";

const PATIENCE = 15_000;

export const ERROR = "error { code message }";

/** `crypto.randomUUID` is missing on plain http. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function query(text, variables = {}) {
  const { data, errors } = await answerTo(JSON.stringify({ query: text, variables }));
  if (!errors) return data;
  await leaveIfStale(errors[0]);
  throw new Refusal(errors[0]);
}

/** The payload of one mutation, which must select `ERROR`. */
export async function mutate(text, variables) {
  const [payload] = Object.values(await query(text, variables));
  if (payload.error) throw new Refusal(payload.error);
  return payload;
}

/** Sends a mutation that outlives the page, and waits for no answer. */
export function mutateOnLeaving(text, variables) {
  post(JSON.stringify({ query: text, variables }), { keepalive: true }).catch(() => {});
}

async function answerTo(body) {
  for (let failures = 0; ; failures++) {
    await whileOffline();
    const answer = await post(body).catch(() => null);
    if (answer?.data || answer?.errors) return answer;
    ping(); // so that the page soon says if it is offline
    await pause(backOff(failures));
  }
}

async function post(body, options = { signal: AbortSignal.timeout(PATIENCE) }) {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { ...headers(), Accept: "application/json", "Content-Type": "application/json" },
    body,
    ...options,
  });
  return response.status > 500 ? null : readAnswer(await response.text());
}
