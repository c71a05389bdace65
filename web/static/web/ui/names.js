// How a player's or an entrant's name stands on a page.

import { h } from "./dom.js";
import { _ } from "./text.js";

/** A guest may be called anything, even what an account is called, so guests are marked. */
export function nameOf(who) {
  const { isGuest } = who.player ?? who;
  return h("span.person", h("bdi", who.name), isGuest && h("span.guest", " ", _("guest")));
}
