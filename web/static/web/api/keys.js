// Request keys. One lasts until its request is answered, even if the page is reloaded meanwhile.

/** After that, the same request is a new wish and no longer a retry. */
const LIFETIME = 10 * 60_000;
const STORED_AS = "stolik.unanswered";

/** `crypto.randomUUID` is missing on plain http. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function keyFor(request) {
  const keys = unanswered();
  if (!keys.has(request)) store(keys.set(request, { key: newKey(), madeAt: Date.now() }));
  return keys.get(request).key;
}

export function forgetKey(request) {
  const keys = unanswered();
  if (keys.delete(request)) store(keys);
}

function unanswered() {
  try {
    const all = JSON.parse(sessionStorage.getItem(STORED_AS));
    return new Map(all.filter(([, { madeAt }]) => Date.now() - madeAt < LIFETIME));
  } catch {
    return new Map();
  }
}

function store(keys) {
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify([...keys]));
  } catch {
    // The key lasts as long as the page, then.
  }
}
