// Buttons, fields and forms.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { attempt } from "./notices.js";

/** `look` is classes, such as ".primary". */
export function button(label, onclick, look = "", props = {}) {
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

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

/** Gives `send` the values by name, one submission at a time, and shows a refusal in place. */
export function form(send, ...children) {
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.hasAttribute("aria-busy")) return;
    const show = (message) => (element.querySelector(".refusal").textContent = message);
    show("");
    element.setAttribute("aria-busy", true);
    await attempt(() => send(valuesOf(element)), show);
    element.removeAttribute("aria-busy");
  }
  return h("form.stack", { onsubmit }, children, h("p.refusal", { role: "alert" }));
}
