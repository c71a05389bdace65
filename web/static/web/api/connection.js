// Whether the server can be reached, as the socket last found.

const changes = new EventTarget();
let online = true;

export const isOnline = () => online;
export const onConnectionChange = (listener) => changes.addEventListener("change", listener);
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export function setOnline(value) {
  if (online === value) return;
  online = value;
  changes.dispatchEvent(new Event("change"));
}

/** Waits for the connection, but not for ever: a proxy may pass HTTP and no sockets. */
export async function whileOffline() {
  if (online) return;
  const back = new Promise((done) => changes.addEventListener("change", done, { once: true }));
  await Promise.race([back, pause(20_000)]);
}

/** Doubles up to five seconds, with jitter so that a hall of phones does not return at once. */
export const backOff = (failures) =>
  Math.min(250 * 2 ** failures, 5000) * (0.75 + Math.random() / 2);
