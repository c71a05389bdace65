// A card with a list, one line in it, and the buttons that turn its pages.

import { emblem } from "../games/about.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/notices.js";
import { withNames } from "../ui/players.js";
import { _ } from "../ui/text.js";

export function list({ title, control, above, entries, empty }, ...below) {
  return h(
    "section.card.list",
    { "aria-label": title },
    h("div.row.spread", h("h2", title), control),
    above,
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

/** `turned` has a cursor for each page that was turned, and `turnTo` is given the next such list. */
export function pager({ pageInfo: { hasNextPage, endCursor } }, turned, turnTo) {
  const turn = (label, isPossible, cursors) =>
    button(label, () => void attempt(() => isPossible && turnTo(cursors)), ".bare.small", {
      "aria-disabled": !isPossible,
    });
  return (
    (hasNextPage || turned.length > 0) &&
    h(
      "div.row.spread.more",
      turn([icon("back"), _("Newer")], turned.length > 0, turned.slice(0, -1)),
      turn([_("Older"), icon("forward")], hasNextPage, [...turned, endCursor]),
    )
  );
}

/** `options` is pairs of a value and its label. */
export function tabs(options, shown, show) {
  const tab = ([value, label]) =>
    h("button", { "aria-pressed": value === shown, onclick: () => show(value) }, label);
  return h("div.tabs", options.map(tab));
}
