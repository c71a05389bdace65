// Players' names, set apart so that a right-to-left one cannot reorder the line around it.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { _ } from "./text.js";

/** For plain text: a title, a label, or a value for `_()`. No name can hold these marks. */
export const isolate = (name) => `\u2068${name}\u2069`;

/** A guest may have the name of an account, so every guest is marked. */
export function nameInLine({ name, isGuest }) {
  return isGuest ? _("{name} (guest)", { name: isolate(name) }) : isolate(name);
}

/** The children that show `text`, with each isolated name as a `bdi`. */
export function withNames(text) {
  return text.split(/\u2068(.*?)\u2069/).map((part, index) => (index % 2 ? h("bdi", part) : part));
}

/** For a `.player` row, in which a long name is cut short and the mark is not. */
export function markedName({ name, isGuest }) {
  return [h("bdi.name", name), isGuest && h("span.guest", _("guest"))];
}

export const playerLabel = (player) => [icon(player.isBot ? "bot" : "person"), markedName(player)];

export function ratingLabel({ rating, isProvisional }) {
  const mark = h("span.muted", { title: _("Provisional rating") }, isProvisional && "?");
  return h("strong.rated", rating, mark);
}
