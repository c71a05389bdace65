// Lets just one of this browser's tabs take something on. Web Locks would do that, but are missing
// on plain http. IndexedDB is there, and its transactions take turns across tabs.

import { newKey } from "../api/keys.js";
import { recall, remember } from "../api/storage.js";

const CLAIMS_KEPT = 200;
const thisTab = newKey();

export const isLastUsed = () => recall("tab") === thisTab;

/** True in the first tab that asks for `name`, and in no other. */
export async function claim(name) {
  try {
    return await record(name);
  } catch {
    return document.hasFocus(); // storage is forbidden, and at most one tab has the focus
  }
}

async function record(name) {
  const opening = indexedDB.open("stolik");
  opening.onupgradeneeded = () => opening.result.createObjectStore("tabs");
  const database = await resultOf(opening);
  try {
    const store = database.transaction("tabs", "readwrite").objectStore("tabs");
    const claims = (await resultOf(store.get("claims"))) ?? [];
    if (claims.includes(name)) return false;
    store.put([...claims, name].slice(-CLAIMS_KEPT), "claims");
    // Leaving the page any sooner would undo the claim.
    await new Promise((done, failed) => {
      Object.assign(store.transaction, { oncomplete: done, onabort: failed });
    });
    return true;
  } finally {
    database.close();
  }
}

function resultOf(request) {
  return new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });
}

function noteUse() {
  if (!document.hidden && !isLastUsed()) remember("tab", thisTab);
}

for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, noteUse);
noteUse();
