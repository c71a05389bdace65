// Where the viewer gets each kind of notification.

import { ERROR, mutate, query } from "../api/http.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { _ } from "../ui/text.js";

const CHANGE = `mutation ($kind: NotificationKind!, $inbox: Boolean, $push: Boolean) {
  changeNotificationSetting(kind: $kind, inbox: $inbox, push: $push) { ${ERROR} }
}`;
const CHANNELS = { inbox: _("Inbox"), push: _("Push") };

let settings = [];
/** Requests go one at a time, so that the last of several quick taps is the one that holds. */
let queue = Promise.resolve();
const inTurn = (action) => (queue = queue.then(() => attempt(action)));

/** A box that has been tapped no longer follows its attribute, so each is set here. */
export function readChoices(draw) {
  const reading = inTurn(async () => {
    const answer = await query("{ myNotificationSettings { kind label inbox push } }");
    if (queue !== reading) return; // a box has been tapped since
    settings = answer.myNotificationSettings;
    draw();
    for (const box of document.querySelectorAll(".choices input")) box.checked = box.defaultChecked;
  });
}

export function choices(draw) {
  if (!settings.length) return null;
  const heading = (name) => h("th", { scope: "col" }, name);
  const row = (setting) =>
    h(
      "tr",
      h("th", { scope: "row" }, setting.label),
      Object.keys(CHANNELS).map((channel) => h("td", box(setting, channel, draw))),
    );
  return h(
    "details.choices",
    h("summary", _("Choose what you get")),
    h(
      "table",
      h("thead", h("tr", heading(_("Event")), Object.values(CHANNELS).map(heading))),
      h("tbody", settings.map(row)),
    ),
  );
}

function box(setting, channel, draw) {
  async function onchange({ target: { checked } }) {
    setting[channel] = checked;
    const isSaved = await inTurn(() => mutate(CHANGE, { kind: setting.kind, [channel]: checked }));
    if (!isSaved) readChoices(draw);
  }
  const label = `${setting.label}: ${CHANNELS[channel]}`;
  return h(
    "label.checkbox",
    h("input", { type: "checkbox", checked: setting[channel], "aria-label": label, onchange }),
  );
}
