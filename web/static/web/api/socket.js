// Subscriptions over graphql-transport-ws, on one socket that comes back by itself.

import { backOff, RETRY_WHILE_OFFLINE, setWorking } from "./connection.js";
import { serveFromStreams } from "./fallback.js";
import { readAnswer } from "./names.js";
import { Refusal } from "./refusal.js";
import { headers, leaveIfStale } from "./token.js";

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 8000;
/** A network that blocks sockets may let them hang rather than refuse them. */
const FALL_BACK_AFTER = 4000;
const QUICK_TRIES = 8;
const RETRY_WHILE_BLOCKED = 60_000;

const report = (refusal) => reportError(refusal);
const subscriptions = new Map();
let socket = null;
let isReady = false;
let usesStreams = false;
let awaitsAnswer = false;
let failures = 0;
let lastId = 0;
let timer;
let fallingBack;

/**
 * Follows `query`, and returns a function that stops. `variables` is asked again after each lost
 * connection, so that it can say where to resume.
 *
 * Without a socket, `next` gets the bodies of REST's event stream. Where those will not do, `read`
 * is called for each of them, and fetches what the subscription would have sent. One that `isQuiet`
 * has no opening message.
 */
export function subscribe({ variables = () => ({}), refused = report, ...rest }) {
  const id = String(++lastId);
  subscriptions.set(id, { id, variables, refused, ...rest });
  if (isReady) start(id);
  else setStreams(usesStreams);
  return () => stop(id);
}

/** Starts afresh, with the present token. */
export function connect() {
  hangUp();
  failures = 0;
  open();
}

export function hangUp() {
  close();
  setStreams(false);
}

function open() {
  try {
    socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/graphql`,
      "graphql-transport-ws",
    );
  } catch {
    return lose(); // the browser itself forbids sockets
  }
  socket.onopen = () => send({ type: "connection_init", payload: headers() });
  socket.onmessage = (event) => receive(readAnswer(event.data));
  socket.onclose = lose;
  fallingBack = setTimeout(() => setStreams(true), FALL_BACK_AFTER);
  after(ANSWER_WITHIN, lose);
}

function close() {
  clearTimeout(timer);
  clearTimeout(fallingBack);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  isReady = false;
}

function lose() {
  const isBlocked = !isReady && navigator.onLine;
  close();
  // If it is the server that is away, the streams fail too, and say so.
  setStreams(isBlocked);
  if (!isBlocked) setWorking("subscriptions", false);
  else if (!subscriptions.size) setWorking("subscriptions", true);
  const wait = isBlocked && failures > QUICK_TRIES ? RETRY_WHILE_BLOCKED : backOff(failures);
  failures += 1;
  after(navigator.onLine ? wait : RETRY_WHILE_OFFLINE, open);
}

function setStreams(areUsed) {
  usesStreams = areUsed;
  serveFromStreams(areUsed ? [...subscriptions.values()] : [], ({ id }, why) => end(id, why));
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
    clearTimeout(fallingBack);
    setStreams(false);
    // Otherwise the first update tells, as a server that has no database still greets.
    const areQuiet = [...subscriptions.values()].every(({ isQuiet }) => isQuiet);
    if (areQuiet) setWorking("subscriptions", true);
    for (const waiting of subscriptions.keys()) start(waiting);
  } else if (type === "ping") send({ type: "pong" });
  else if (type === "pong") failures = 0;
  else if (type === "complete") subscriptions.delete(id);
  else if (type === "error") fail(id, payload[0]);
  else if (payload.errors) fail(id, payload.errors[0]);
  else {
    setWorking("subscriptions", true);
    subscriptions.get(id)?.next(Object.values(payload.data)[0]);
  }
}

function fail(id, error) {
  const refusal = new Refusal(error);
  if (refusal.isPassing) lose();
  else end(id, refusal);
}

async function end(id, refusal) {
  const subscription = subscriptions.get(id);
  stop(id);
  setWorking("subscriptions", true);
  await leaveIfStale({ extensions: { code: refusal.code } });
  subscription?.refused(refusal);
}

function start(id) {
  const { query, variables } = subscriptions.get(id);
  send({ id, type: "subscribe", payload: { query, variables: variables() } });
}

function stop(id) {
  if (subscriptions.delete(id) && isReady) send({ id, type: "complete" });
  setStreams(usesStreams);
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
