// The header's way into the inbox. It only counts: calling a player to the board is the summons' job.

import { h } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { unreadCount } from "./unread.js";

const BELL = "M4.5 17.5h15L18 15v-5a6 6 0 00-12 0v5zM10 21h4";
const MOST_SHOWN = 99;

export function bell() {
  const label = unreadCount ? _("Inbox, unread: {count}", { count: unreadCount }) : _("Inbox");
  const current = location.pathname === "/inbox/" ? "page" : null;
  return h(
    "a.button.bare.bell",
    { href: "/inbox/", "aria-label": label, title: label, "aria-current": current },
    h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: BELL })),
    unreadCount > 0 && h("span.count", unreadCount > MOST_SHOWN ? `${MOST_SHOWN}+` : unreadCount),
  );
}
