// Shows pushes, and the offline page. It keeps only that page, for when the network fails.

const OFFLINE = "/offline/";
/** What that page needs. */
const KEPT = [
  OFFLINE,
  ...["theme", "shell", "controls"].map((name) => `/static/web/css/${name}.css`),
  ...["theme.js", "push/offline.js", "icon.svg"].map((file) => `/static/web/${file}`),
];
const CLIENT_PAGE = /^\/((inbox|friends|(matches|tournaments|players)\/[^/]+)\/)?$/;

addEventListener("install", (event) => {
  event.waitUntil(keepOfflinePage().then(() => skipWaiting()));
  // Where a browser can, it then does not even wake this worker for the API.
  event.addRoutes?.({ condition: { requestMode: "cors" }, source: "network" }).catch(() => {});
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A page says so when its language has changed, or a day has passed.
addEventListener("message", (event) => event.waitUntil(keepOfflinePage().catch(() => {})));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && CLIENT_PAGE.test(pathname);
  if (request.method !== "GET" || !(isPage || KEPT.includes(pathname))) return;
  const kept = async () =>
    (await caches.match(isPage ? OFFLINE : pathname, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
});

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.path));
});

async function keepOfflinePage() {
  await (await caches.open("offline")).addAll(KEPT);
}

async function show({ title, text, link, tag, unreadCount, language, notificationId }) {
  await registration.showNotification(title, {
    body: text,
    tag,
    renotify: true,
    lang: language,
    icon: "/static/web/icons/192.png",
    badge: "/static/web/icons/monochrome-96.png",
    // The server may know itself by another name than this browser does.
    data: { path: new URL(link, location).pathname, notificationId },
  });
  await navigator.setAppBadge?.(unreadCount).catch(() => {});
}

/** It never takes a tab away from another page, which may be a game in progress. */
async function open(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find((tab) => new URL(tab.url).pathname === path);
  await (there ? there.focus() : clients.openWindow(path));
}
