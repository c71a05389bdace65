// What every page has: the header's settings, a session, and notices of outages and of matches.

import { openAccount } from "../account/dialogs.js";
import { offerWaitingGuest } from "../account/merging.js";
import { me, resumeSession } from "../account/session.js";
import { recall, remember } from "../api/storage.js";
import { bell } from "../inbox/bell.js";
import { followInbox, onInboxChange } from "../inbox/unread.js";
import { startPush } from "../push/subscription.js";
import { startSummons } from "../summons/summons.js";
import { h, render } from "./dom.js";
import { button, iconButton } from "./forms.js";
import { icon } from "./icons.js";
import { attempt, showConnection, warn } from "./notices.js";
import { _, language } from "./text.js";
import { setTitle } from "./title.js";

export { setTitle };

const YEAR = 365 * 86_400;
const root = document.documentElement;

export const main = document.querySelector("main");

/** Starts a page, once it is known who is looking. */
export function startPage(start) {
  showConnection();
  addEventListener("signedin", drawSettings);
  // An invitation to the page that is already open changes only the address's fragment.
  addEventListener("hashchange", () => location.reload());
  if (recall("signedOut")) warn(_("Your session has ended, so you are signed out."));
  remember("signedOut", null);
  const open = async () => {
    await resumeSession();
    drawSettings();
    if (me) followPlayer();
    else addEventListener("signedin", followPlayer, { once: true });
    startPush();
    offerWaitingGuest();
    await start();
  };
  attempt(open, (reason) => showDeadEnd(_("This page cannot be shown"), reason));
}

function followPlayer() {
  startSummons();
  onInboxChange(drawSettings);
  followInbox();
}

/** Runs `draw`. If that removes the control with the focus, the keyboard goes on from `fallback`. */
export function keepingFocus(fallback, draw) {
  const hadFocus = main.contains(document.activeElement);
  draw();
  if (hadFocus && !main.contains(document.activeElement)) {
    main.querySelector(fallback)?.focus({ preventScroll: true });
  }
}

export function showDeadEnd(title, explanation) {
  setTitle(title);
  const home = h("a.button", { href: "/" }, _("Back to the lobby"));
  render(main, h("div.card.lone.stack", h("h1", title), h("p.muted", explanation), home));
}

function drawSettings() {
  const [code, name] = language === "pl" ? ["en", "English"] : ["pl", "Polski"];
  const isDark = root.dataset.theme === "dark";
  render(
    document.querySelector("#settings"),
    button(name, () => setLanguage(code), ".bare", { lang: code }),
    iconButton("moon", _("Dark theme"), toggleTheme, { "aria-pressed": isDark }),
    button([icon("person"), h("bdi.name", me?.name ?? _("Sign in"))], openAccount, ".bare.me"),
    me && bell(),
  );
}

function setLanguage(code) {
  setCookie("django_language", code);
  location.reload();
}

function toggleTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  setCookie("stolik_theme", root.dataset.theme);
  drawSettings();
}

function setCookie(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR}; samesite=lax`;
}
