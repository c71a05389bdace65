// Makes ordinary DOM elements for boards, and updates a board in place.

import { _ } from "../ui/text.js";

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = /^(svg|g|path|rect|circle|ellipse|line|polyline|polygon|text)$/;

/** The names of the handlers that `el` gave to each element, as the DOM cannot list them. */
const handlers = new WeakMap();

/**
 * `el("button.pile", { onclick }, "Take")`. `class` may be `{ name: isOn }`, and `style` is an
 * object. A child that is null or false leaves a gap, so that its siblings keep their places.
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const given = children[0]?.constructor === Object ? children.shift() : {};
  const { class: switches = {}, style = {}, ...props } = given;
  const node = SVG_TAGS.test(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  node.classList.add(...classes, ...Object.keys(switches).filter((name) => switches[name]));
  for (const name in style) node.style.setProperty(name, style[name]);
  for (const name in props) setProp(node, name, props[name]);
  handlers.set(node, Object.keys(props).filter(isHandler));
  node.append(...nodesOf(children));
  return node;
}

/**
 * Gives `parent` these children, by changing only what differs. So focus, a drag and an animation
 * survive. An element with another `data-key` is replaced.
 */
export function patch(parent, ...children) {
  const wanted = nodesOf(children);
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index];
    if (!present) parent.append(node);
    else if (present instanceof Text && node instanceof Text) {
      if (present.data !== node.data) present.data = node.data;
    } else if (present !== node) {
      if (isSameElement(present, node)) update(present, node);
      else present.replaceWith(node);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/** `look` is classes, such as ".primary". */
export const button = (label, onclick, look = "", props = {}) =>
  el(`button.button${look}`, { type: "button", onclick, ...props }, label);

/** A line icon, from a path on a 24×24 grid. */
export const icon = (d) =>
  el("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, el("path", { d }));

/** A guest may have the name of an account, so every guest is marked. */
export const playerName = ({ name, isGuest }) => [
  el("bdi.name", name),
  isGuest && el("span.guest", _("guest")),
];

const isHandler = (name) => name.startsWith("on");

const nodesOf = (children) =>
  children
    .flat(Infinity)
    .map((child) =>
      child instanceof Node ? child : new Text(child === false ? "" : (child ?? "")),
    );

function setProp(node, name, value) {
  // A handler's result is dropped, as `false` would cancel the event.
  if (isHandler(name)) node[name] = value ? (event) => void value(event) : null;
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    node.toggleAttribute(name, value);
  else if (value !== undefined && value !== null) node.setAttribute(name, value);
}

/** Elements that `el` did not make may have listeners, which cannot be moved. */
const isSameElement = (present, node) =>
  handlers.has(present) &&
  handlers.has(node) &&
  present.tagName === node.tagName &&
  present.dataset.key === node.dataset.key;

function update(present, node) {
  for (const name of present.getAttributeNames()) {
    if (!node.hasAttribute(name)) present.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (present.getAttribute(name) === value) continue;
    // The Content-Security-Policy refuses a style that is set as an attribute.
    if (name === "style") present.style.cssText = value;
    else present.setAttribute(name, value);
  }
  for (const name of [...handlers.get(present), ...handlers.get(node)]) present[name] = node[name];
  handlers.set(present, handlers.get(node));
  patch(present, [...node.childNodes]);
}
