// Whether the server can be reached, as requests and subscriptions last found.

// A browser that says it is offline may still reach a server on the same machine.
export const RETRY_WHILE_OFFLINE = 20_000;

const changes = new EventTarget();
const failing = new Set();

export const isOnline = () => failing.size === 0;
export const onConnectionChange = (listener) => changes.addEventListener("change", listener);
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** `part` is "requests" or "subscriptions". The page is online only while both work. */
export function setWorking(part, isWorking) {
  if (isWorking !== failing.has(part)) return;
  if (isWorking) failing.delete(part);
  else failing.add(part);
  changes.dispatchEvent(new Event("change"));
}

/** A pause that is cut short by a sign that the server is back. */
export async function pauseBeforeRetry(failures) {
  const over = new AbortController();
  await new Promise((done) => {
    const options = { signal: over.signal };
    const worst = failing.size;
    changes.addEventListener("change", () => failing.size < worst && done(), options);
    addEventListener("online", done, options);
    setTimeout(done, navigator.onLine ? backOff(failures) : RETRY_WHILE_OFFLINE);
  });
  over.abort();
}

/** Doubles up to five seconds, with jitter so that a hall of phones does not return at once. */
export const backOff = (failures) =>
  Math.min(250 * 2 ** failures, 5000) * (0.75 + Math.random() / 2);
