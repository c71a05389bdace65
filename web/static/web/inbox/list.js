// The inbox's notifications, newest first, kept in step with the stream.

import { query } from "../api/http.js";
import { h } from "../ui/dom.js";
import { button, iconButton } from "../ui/forms.js";
import { attempt } from "../ui/notices.js";
import { withNames } from "../ui/players.js";
import { _, dateAndTime } from "../ui/text.js";
import { NOTIFICATION, markRead, markReadOnLeaving, onInboxChange, unreadCount } from "./unread.js";

const PAGE = `query ($after: String) {
  myNotifications(first: 20, after: $after) {
    nodes { ${NOTIFICATION} }
    pageInfo { hasNextPage endCursor }
  }
}`;

const byTopic = new Map();
/** Null until the first page has come. */
let pageInfo = null;

/** `draw` is called whenever the list has changed. */
export function followList(draw) {
  onInboxChange(({ notification, caughtUp }) => {
    if (notification) keep(notification);
    // With neither, one has gone from the inbox, and the stream does not say which.
    else if (!caughtUp || !pageInfo) attempt(() => load(null).then(draw));
    draw();
  });
}

async function load(after) {
  const earlier = after ? [] : [...byTopic.values()];
  const page = (await query(PAGE, { after })).myNotifications;
  for (const each of earlier) if (byTopic.get(each.topic) === each) byTopic.delete(each.topic);
  page.nodes.forEach(keep);
  pageInfo = page.pageInfo;
}

/** A page may be older than what the stream has said meanwhile. */
function keep(notification) {
  const known = byTopic.get(notification.topic);
  const isStale =
    known?.id === notification.id ? known.isRead : known?.createdAt > notification.createdAt;
  if (!isStale) byTopic.set(notification.topic, notification);
}

export function list({ isExpected, draw }) {
  const entries = [...byTopic.values()].sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
  const isEmpty = !entries.length && (pageInfo || !isExpected);
  return h(
    "section.card.stack",
    h(
      "div.row.spread",
      h("h1", { tabindex: -1 }, _("Inbox")),
      unreadCount > 0 && button(_("Mark all as read"), () => markRead(), ".small"),
    ),
    entries.length > 0 && h("ul.rows.notifications", entries.map(entry)),
    isEmpty && h("p.muted", _("Nothing yet. Your turns, challenges and results will appear here.")),
    pageInfo?.hasNextPage && button(_("Show older"), () => load(pageInfo.endCursor).then(draw)),
  );
}

function entry({ id, topic, title, text, link, isRead, createdAt }) {
  return h(
    "li",
    { key: topic, class: { unread: !isRead } },
    h(
      "a.entry",
      { href: link, onclick: () => isRead || markReadOnLeaving(id) },
      h(
        "div",
        h("strong", !isRead && h("span.unseen", `${_("Unread")}: `), title),
        h("span", withNames(text)),
        h("time.muted", { datetime: createdAt }, dateAndTime(createdAt)),
      ),
    ),
    !isRead && iconButton("check", _("Mark as read"), (event) => markOne(event, id)),
  );
}

/** The button is about to go, so the keyboard stays with its line. */
function markOne({ currentTarget }, id) {
  currentTarget.previousElementSibling.focus({ preventScroll: true });
  return markRead({ ids: [id] });
}
