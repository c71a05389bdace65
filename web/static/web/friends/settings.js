// The switches for hiding that one is online, and for muting emotes.

import { ERROR, mutate } from "../api/http.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";
import { attempt } from "../ui/notices.js";
import { _ } from "../ui/text.js";

const SWITCHES = {
  hidesOnline: _("Hide from my friends that I am online"),
  mutesEmotes: _("Mute other players' emotes"),
};

/** Changes go one at a time, so that the last tap is the one that stays. */
let lastChange = Promise.resolve();
let unanswered = 0;

export function settings({ myPresenceSettings }, read) {
  async function onchange({ target: { name, checked } }) {
    const text = `mutation ($isOn: Boolean) { changePresenceSettings(${name}: $isOn) { ${ERROR} } }`;
    unanswered++;
    lastChange = lastChange.then(() => attempt(() => mutate(text, { isOn: checked })));
    await lastChange;
    unanswered--;
    await attempt(read);
  }
  const box = ([name, label]) =>
    checkbox(label, { name, checked: myPresenceSettings[name], onchange });
  return h(
    "section.card.list",
    { "aria-label": _("Privacy") },
    h("div.row", h("h2", _("Privacy"))),
    Object.entries(SWITCHES).map(box),
  );
}

/** A box that has been tapped no longer follows its attribute. */
export function showSettings({ myPresenceSettings }) {
  if (unanswered > 0) return;
  for (const name in SWITCHES) {
    document.querySelector(`[name=${name}]`).checked = myPresenceSettings[name];
  }
}
