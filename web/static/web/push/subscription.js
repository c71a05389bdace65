// This browser's push subscription, and the server's record of it.

import { me } from "../account/session.js";
import { ERROR, mutate, query } from "../api/http.js";
import { Refusal } from "../api/refusal.js";
import { recall, remember } from "../api/storage.js";
import { currentToken } from "../api/token.js";
import { closeNotifications, edition, showBadge, worker } from "./worker.js";

/** The browser's own push service has failed, or is switched off. */
export class NoPushService extends Error {}

/** For every page, once it is known who is looking. */
export function startPush() {
  const closeOwn = () =>
    document.hidden || closeNotifications(({ path }) => path === location.pathname);
  addEventListener("visibilitychange", closeOwn);
  addEventListener("signedin", keepRegistered);
  if (me) {
    closeOwn();
    keepRegistered();
  } else {
    closeNotifications(); // they were for whoever has signed out
    showBadge(0);
  }
}

/** Whether the player has turned push on in this browser, and the browser still lets it be. */
export const isWanted = () =>
  recall("push") !== null && window.Notification?.permission === "granted";

/** Subscribes, if need be anew, and gives the device to whoever is signed in. Gives its id. */
export function register() {
  return oneTabAtATime(async () => {
    const { pushManager } = await worker();
    const { webPushKey } = await query("{ webPushKey }");
    const { endpoint, keys } = (await subscribe(pushManager, webPushKey)).toJSON();
    const { device } = await mutate(
      `mutation ($endpoint: String!, $p256dh: String!, $auth: String!) {
        registerWebPushDevice(endpoint: $endpoint, p256dh: $p256dh, auth: $auth) {
          device { id } ${ERROR}
        }
      }`,
      { endpoint, ...keys },
    );
    const former = recall("push")?.id;
    remember("push", { id: device.id, stamp: stamp(endpoint) });
    if (former && former !== device.id) await removeDevice(former);
    return device.id;
  });
}

export function unregister() {
  return oneTabAtATime(async () => {
    if (recall("push")) await removeDevice(recall("push").id);
    remember("push", null);
    await (await present())?.unsubscribe().catch(() => {});
  });
}

/** A new sign-in, language or subscription is made known at once, and otherwise once a day. */
async function keepRegistered() {
  if (!isWanted() || !(await worker())) return;
  if (recall("push")?.stamp === stamp((await present())?.endpoint)) return;
  try {
    await register();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoPushService)) throw error;
  }
}

const oneTabAtATime = (work) => navigator.locks.request("stolik.push", work);
const present = async () => (await worker()).pushManager.getSubscription().catch(() => null);
const stamp = (endpoint) => [endpoint, currentToken()?.slice(-8), edition()].join(" ");

async function subscribe(pushManager, key) {
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  try {
    const old = await present();
    if (old) {
      const itsKey = new Uint8Array(old.options.applicationServerKey);
      if (String(itsKey) === String(applicationServerKey)) return old;
      await old.unsubscribe();
    }
    return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  } catch (cause) {
    throw new NoPushService(cause.message, { cause });
  }
}

async function removeDevice(id) {
  try {
    await mutate(`mutation ($id: ID!) { removePushDevice(deviceId: $id) { ${ERROR} } }`, { id });
  } catch (error) {
    if (error.code !== "NOT_FOUND") throw error; // it has gone with its sign-in
  }
}
