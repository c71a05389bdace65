// Buttons, fields and forms. Those that ask the server for something are safe to press twice.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { leaving } from "./leaving.js";
import { attempt } from "./notices.js";

/** An answer can be quicker than the second half of a double tap. */
const DOUBLE_TAP = 500;

let hasTapActed = false;

/** Drops the second half of the present tap, should it turn out to be a double one. */
export const ignoreSecondTap = () => (hasTapActed = true);

// The first tap may have put something else under the finger, as when it closes a dialog.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) hasTapActed = false;
    if (!hasTapActed) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

const isBusy = (element) => element.hasAttribute("aria-busy") || leaving() !== null;

/** Keeps `element` busy until `work` is done, and then for as long as the page is leaving. */
async function occupy(element, pressed, work) {
  const doubleTap = new Promise((over) => setTimeout(over, DOUBLE_TAP));
  ignoreSecondTap();
  element.setAttribute("aria-busy", true);
  pressed?.setAttribute("aria-disabled", true);
  try {
    if ((await work) !== false) await doubleTap;
    await leaving();
  } finally {
    element.removeAttribute("aria-busy");
    pressed?.removeAttribute("aria-disabled");
  }
}

/**
 * If `press` returns a promise, the button takes no other press until that settles, and a refusal
 * is shown as a warning. `look` is classes, such as ".primary".
 */
export function button(label, press, look = "", props = {}) {
  function onclick(event) {
    const element = event.currentTarget;
    if (isBusy(element)) return;
    const work = press(event);
    if (!(work instanceof Promise)) return;
    const outcome = attempt(() => work);
    occupy(element, element, outcome);
  }
  return h(`button.button${look}`, { type: "button", onclick, ...props }, label);
}

export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, ".bare", { "aria-label": label, title: label, ...props });
}

export const submit = (label, look = ".primary") => h(`button.button${look}`, label);

export const field = (label, input) => h("label.field", h("span", label), h("input", input));

export function checkbox(label, input) {
  return h("label.checkbox", h("input", { type: "checkbox", ...input }), label);
}

/** Radio buttons in a strip. `options` is pairs of a value and its label. */
export function choice(legend, name, options, chosen) {
  const radio = ([value, label]) =>
    h("label", h("input", { type: "radio", name, value, checked: value === chosen }), label);
  return h("fieldset.choice", h("legend", legend), h("div", options.map(radio)));
}

export function select(label, name, options, chosen) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("label.field", h("span", label), h("select", { name }, options.map(option)));
}

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

/** Gives `send` the values by name, one submission at a time, and shows a refusal in place. */
export function form(send, ...children) {
  function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (isBusy(element)) return;
    const show = (message) => (element.querySelector(".refusal").textContent = message);
    show("");
    const outcome = attempt(() => send(valuesOf(element)), show);
    occupy(element, event.submitter, outcome);
  }
  const refusal = h("p.refusal", { role: "alert", keepsContent: true });
  return h("form.stack", { onsubmit }, children, refusal);
}
