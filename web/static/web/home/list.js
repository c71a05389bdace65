// A card of the lobby, and one line in it.

import { emblem } from "../games/about.js";
import { h } from "../ui/dom.js";
import { withNames } from "../ui/players.js";

export function list({ title, control, entries, empty }, ...below) {
  return h(
    "section.card.list",
    { "aria-label": title },
    h("div.row.spread", h("h2", title), control),
    entries.length ? h("ul.rows", entries) : h("p.muted", empty),
    below,
  );
}

/** With `href`, the whole line is a link. `title` is text in which names are isolated. */
export function entry({ id, game, title, detail, note, href }, ...ending) {
  return h(
    "li",
    { key: id },
    h(
      href ? "a.entry" : "div.entry",
      { href },
      emblem(game),
      h(
        "div",
        h("strong", withNames(title)),
        h("span.muted", detail),
        note && h("span.muted", withNames(note)),
      ),
      ending,
    ),
  );
}

export const badge = (words, isLively) => h("span.badge", { class: { lively: isLively } }, words);
