// Keeps a long list short until the viewer asks for all of it.

import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { _ } from "../ui/text.js";

/** The first `most` and those that `isKept` picks, and a button for the rest. */
export function folded(live, name, all, most, isKept = () => false) {
  if (all.length <= most) return [all, null];
  const isOpen = live.choices[name];
  const label = isOpen ? _("Show fewer") : _("Show all {count}", { count: all.length });
  return [
    isOpen ? all : all.filter((each, index) => index < most || isKept(each)),
    h(
      "div.row.even",
      button(label, () => live.choose({ [name]: !isOpen }), ".bare.small"),
    ),
  ];
}
