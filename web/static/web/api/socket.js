// Subscriptions over graphql-transport-ws, on one socket that comes back by itself.

import { backOff, setOnline } from "./connection.js";
import { readAnswer } from "./names.js";
import { Refusal } from "./refusal.js";
import { headers, leaveIfStale } from "./token.js";

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 8000;
// A browser that says it is offline may still reach a server on the same machine.
const RETRY_WHILE_OFFLINE = 20_000;
const PASSING_FAULTS = ["UNAVAILABLE", "RATE_LIMITED", "INTERNAL_ERROR"];

const report = (refusal) => reportError(refusal);
const subscriptions = new Map();
let socket = null;
let isReady = false;
let awaitsAnswer = false;
let failures = 0;
let lastId = 0;
let timer;

/**
 * Follows `query`, and returns a function that stops. `variables` is asked again after each lost
 * connection, so that it can say where to resume.
 */
export function subscribe({ query, variables = () => ({}), next, refused = report }) {
  const id = String(++lastId);
  subscriptions.set(id, { query, variables, next, refused });
  if (isReady) start(id);
  return () => stop(id);
}

/** Opens the socket afresh, with the present token. */
export function connect() {
  hangUp();
  socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/graphql`,
    "graphql-transport-ws",
  );
  socket.onopen = () => send({ type: "connection_init", payload: headers() });
  socket.onmessage = (event) => receive(readAnswer(event.data));
  socket.onclose = lose;
  after(ANSWER_WITHIN, lose);
}

export function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  isReady = false;
}

function lose() {
  hangUp();
  setOnline(false);
  after(navigator.onLine ? backOff(failures++) : RETRY_WHILE_OFFLINE, connect);
}

/** A connection can die without closing, as when a phone leaves the Wi-Fi. */
export function ping() {
  if (!isReady || awaitsAnswer) return;
  awaitsAnswer = true;
  send({ type: "ping" });
  after(ANSWER_WITHIN, lose);
}

function receive({ type, id, payload }) {
  awaitsAnswer = false;
  after(PING_EVERY, ping);
  if (type === "connection_ack") {
    isReady = true;
    setOnline(true);
    for (const waiting of subscriptions.keys()) start(waiting);
  } else if (type === "ping") send({ type: "pong" });
  else if (type === "pong") failures = 0;
  else if (type === "complete") subscriptions.delete(id);
  else if (type === "error") fail(id, payload[0]);
  else if (payload.errors) fail(id, payload.errors[0]);
  else subscriptions.get(id)?.next(Object.values(payload.data)[0]);
}

async function fail(id, error) {
  const refusal = new Refusal(error);
  if (PASSING_FAULTS.includes(refusal.code)) return lose();
  const subscription = subscriptions.get(id);
  stop(id);
  await leaveIfStale(error);
  subscription?.refused(refusal);
}

function start(id) {
  const { query, variables } = subscriptions.get(id);
  send({ id, type: "subscribe", payload: { query, variables: variables() } });
}

function stop(id) {
  if (subscriptions.delete(id) && isReady) send({ id, type: "complete" });
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

addEventListener("offline", lose);
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => !document.hidden && ping());
