// The addresses of pages. A code travels in the fragment, which no server or referrer sees.

import { h } from "./dom.js";
import { button } from "./forms.js";
import { icon } from "./icons.js";
import { speak } from "./notices.js";
import { _ } from "./text.js";

const invitation = (code) => (code ? `#code=${code}` : "");

export const matchPath = (id, code) => `/matches/${id}/${invitation(code)}`;
export const tournamentPath = (id, code) => `/tournaments/${id}/${invitation(code)}`;
export const profilePath = (id) => `/players/${id}/`;

export const idInAddress = () => location.pathname.split("/")[2];
export const codeInLink = (link) => link.match(/#code=([a-z\d-]{1,32})/i)?.[1] ?? null;
export const codeInAddress = () => codeInLink(location.hash);
/** It is in the address, so that a projector comes back to it after a reload. */
export const isProjected = () => new URLSearchParams(location.search).has("projector");

export function qrCode(code) {
  const src = `${location.pathname}qr.svg${code ? `?code=${code}` : ""}`;
  return h("img.qr", { src, alt: _("QR code that leads to this page") });
}

/** This page's address, ready to be copied. */
export function shareLink(code) {
  const value = location.origin + location.pathname + invitation(code);
  const onfocus = (event) => event.target.select();
  return h(
    "div.row.unbroken",
    h("input", { value, readonly: true, "aria-label": _("Invite link"), onfocus }),
    button([icon("link"), _("Copy")], copy, ".primary"),
  );
}

function copy({ currentTarget: pressed }) {
  pressed.previousElementSibling.select();
  // `navigator.clipboard` is missing on plain http.
  if (!document.execCommand("copy")) return;
  pressed.lastChild.data = _("Copied");
  speak(_("Copied"));
}
