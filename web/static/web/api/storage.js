// What this browser remembers. Storage may be full, forbidden or spoiled, and play goes on.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`stolik.${name}`));
  } catch {
    return null;
  }
}

/** Remembering `null` forgets. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`stolik.${name}`);
    else localStorage.setItem(`stolik.${name}`, JSON.stringify(value));
  } catch {
    // It lasts as long as the page, then.
  }
}
