// Turns push on and off in this browser, or says why it cannot be on.

import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate } from "../api/http.js";
import { h, render } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { _ } from "../ui/text.js";
import { NoPushService, isWanted, register, unregister } from "./subscription.js";
import { worker } from "./worker.js";

let element;
/** What came of the last press. */
let remark = "";

/** The same element each time. It draws itself. */
export function pushSetting() {
  if (!element) {
    element = Object.assign(document.createElement("div"), { className: "stack" });
    // Another tab may change it, and so may the browser's own settings.
    for (const event of ["storage", "focus"]) addEventListener(event, draw);
    draw();
  }
  return element;
}

function draw() {
  const why = obstacle();
  const isOn = !why && isWanted();
  const state = isOn
    ? _("Push is on: this device tells you when it is your turn, even with Stolik closed.")
    : _("Turn on push to hear of your turn even with Stolik closed.");
  render(
    element,
    h("p.muted", { role: "status" }, why ?? (remark || state)),
    !why &&
      h(
        "div.row",
        button(isOn ? _("Turn off push") : _("Turn on push"), acting(isOn ? unregister : turnOn)),
        isOn && button(_("Send a test"), acting(sendTest)),
      ),
  );
}

function obstacle() {
  if (!isSecureContext) return _("Push needs https, and this server is reached over plain http.");
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
    // Only on iOS is this false, and only outside an installed app.
    return navigator.standalone === false
      ? _(
          "For push on an iPhone or iPad, choose Share, then Add to Home Screen, and open Stolik from there.",
        )
      : _("This browser has no push.");
  }
  if (Notification.permission === "denied") {
    return _("This browser blocks notifications from Stolik. Allow them in its site settings.");
  }
  return null;
}

const acting = (action) => async () => {
  remark = "";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof NoPushService)) throw error;
    remark = _("This browser's push service does not answer, or is switched off. Try again later.");
  } finally {
    draw();
  }
};

async function turnOn() {
  // It comes first, as Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted") return;
  if (!(await worker())) throw new NoPushService();
  await ensurePlayer();
  await register();
}

async function sendTest() {
  const id = await register();
  await mutate(`mutation ($id: ID!) { testPushDevice(deviceId: $id) { ${ERROR} } }`, { id });
  remark = _("A test is on its way. If none comes, check this device's notification settings.");
}
