// The viewer's unread notifications, from the one stream of them that a page opens.

import { ERROR, mutate, mutateOnLeaving, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { closeNotifications, showBadge } from "../push/worker.js";
import { attempt } from "../ui/notices.js";

export const NOTIFICATION = "id kind topic title text link isRead createdAt";

const UPDATES = `subscription ($since: DateTime) {
  myNotificationUpdates(since: $since) { caughtUp at unreadCount notification { ${NOTIFICATION} } }
}`;
const MARK = `mutation ($ids: [ID!], $matchId: ID) {
  markNotificationsRead(ids: $ids, matchId: $matchId) { unreadCount ${ERROR} }
}`;

const listeners = [];
let hasCaughtUp = false;

export let unreadCount = 0;

/** `listener` is given each message of the stream, once `unreadCount` is up to date. */
export const onInboxChange = (listener) => listeners.push(listener);

/** Takes `ids` or a `matchId`. With neither, it marks them all. */
export const markRead = (which = {}) => mutate(MARK, which);
export const markReadOnLeaving = (id) => mutateOnLeaving(MARK, { ids: [id] });
/** For what the viewer has only looked at, so a refusal is not worth a warning. */
export const markSeen = (which) => attempt(() => markRead(which), ignore);

export function followInbox() {
  let since = null;
  subscribe({
    query: UPDATES,
    variables: () => ({ since }),
    next(update) {
      since = update.at;
      hear(update);
    },
  });
  document.addEventListener("visibilitychange", readWhatIsOnShow);
}

function hear(update) {
  const { notification, caughtUp } = update;
  const isSeen = notification && !notification.isRead && isOnShow(notification);
  if (isSeen) markSeen({ ids: [notification.id] });
  // The bell does not flicker for what is about to be marked.
  unreadCount = Math.max(0, update.unreadCount - (isSeen ? 1 : 0));
  showBadge(unreadCount);
  // What has been read, on whichever device, leaves this one's tray.
  if (notification?.isRead) closeNotifications((shown) => shown.notificationId === notification.id);
  if (caughtUp && !hasCaughtUp) readWhatIsOnShow();
  hasCaughtUp ||= caughtUp;
  for (const listener of listeners) listener(update);
}

/** The lobby is where most visits begin, so being there reads nothing. */
const mayShowAny = () => !document.hidden && !["/", "/inbox/"].includes(location.pathname);
const isOnShow = ({ link }) => mayShowAny() && link === location.pathname;

function readWhatIsOnShow() {
  if (!unreadCount || !mayShowAny()) return;
  attempt(async () => {
    const answer = await query(
      "{ myNotifications(unread: true, first: 100) { nodes { id link } } }",
    );
    const ids = answer.myNotifications.nodes.filter(isOnShow).map(({ id }) => id);
    if (ids.length) await markRead({ ids });
  }, ignore);
}

function ignore() {}
