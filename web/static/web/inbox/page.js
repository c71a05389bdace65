// The inbox: what has happened, and what the viewer wants to hear of.

import { me } from "../account/session.js";
import { pushSetting } from "../push/setting.js";
import { h, render } from "../ui/dom.js";
import { keepingFocus, main, setTitle, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { choices, readChoices } from "./choices.js";
import { followList, list } from "./list.js";

followList(draw);

startPage(() => {
  setTitle(_("Inbox"));
  const read = () => me && readChoices(draw);
  // Turning on push makes a guest, and another tab may change the choices.
  for (const event of ["signedin", "focus"]) addEventListener(event, read);
  read();
  draw();
});

function draw() {
  const settings = h("section.card.stack", h("h2", _("Settings")), pushSetting(), choices(draw));
  keepingFocus("h1", () =>
    render(main, h("div.inbox.stack", list({ isExpected: Boolean(me), draw }), settings)),
  );
}
