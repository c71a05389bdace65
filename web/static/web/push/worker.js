// Installs the service worker, and keeps what it shows up to date.

import { recall, remember } from "../api/storage.js";
import { language } from "../ui/text.js";

let installing;

/** Its registration once it is active, or null where there can be none, as over plain http. */
export const worker = () => (installing ??= install().catch(() => null));

/** Changes daily, and with the page's language. */
export const edition = () => `${language} ${new Date().toDateString()}`;

async function install() {
  // The pages' policy takes a script's address only from a Trusted Types policy.
  const rules = { createScriptURL: () => "/service-worker.js" };
  const policy = window.trustedTypes?.createPolicy("service-worker", rules) ?? rules;
  const registration = await navigator.serviceWorker.register(policy.createScriptURL(""));
  if (recall("offlinePage") !== edition()) registration.active?.postMessage("renew");
  remember("offlinePage", edition());
  return navigator.serviceWorker.ready;
}

/** Takes pushes off the screen: those whose `{ path, notificationId }` fits, or all of them. */
export async function closeNotifications(fits = () => true) {
  const shown = (await (await worker())?.getNotifications?.()) ?? [];
  for (const each of shown) if (fits(each.data)) each.close();
}

/** The number on the installed app's icon. */
export function showBadge(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}
