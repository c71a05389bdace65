// Describes elements and brings the page in line with them. A string is only ever text.

const SVG = "http://www.w3.org/2000/svg";

class Description {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children });
  }
}

/** What each element was last rendered from. */
const rendered = new WeakMap();

/**
 * `h("a.button", { href }, "Play")`. `class` may be `{ name: isOn }`, and a new `key` asks for a
 * new element. A child that is null or false leaves a gap, so that its siblings keep their places.
 * A child may also be a DOM node that a game's board made. With `keepsContent`, a later render
 * leaves alone whatever other code has put inside.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const props = children[0]?.constructor === Object ? children.shift() : {};
  const switched = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
  const className = [...classes, ...switched].join(" ") || null;
  return new Description(tag, { ...props, class: className }, children);
}

/** Changes only what differs, so that focus, scrolling and a press in progress survive. */
export function render(parent, ...children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, index) => {
    const present = parent.childNodes[index];
    const node = nodeFor(parent, present, child);
    if (!present) parent.append(node);
    else if (node !== present) present.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function nodeFor(parent, present, child) {
  if (child instanceof Description) return element(parent, present, child);
  if (child instanceof Node) return child.isEqualNode(present ?? null) ? present : child;
  return text(present, child);
}

function text(present, value) {
  const data = value === false ? "" : String(value ?? "");
  if (!(present instanceof Text)) return new Text(data);
  if (present.data !== data) present.data = data;
  return present;
}

function element(parent, present, description) {
  const { tag, props, children } = description;
  const before = rendered.get(present);
  const isSame = before?.tag === tag && before.props.key === props.key;
  const namespace = tag === "svg" ? SVG : parent.namespaceURI;
  const node = isSame ? present : document.createElementNS(namespace, tag);
  for (const name in { ...(isSame && before.props), ...props }) setProp(node, name, props[name]);
  rendered.set(node, description);
  if (!props.keepsContent) render(node, children);
  return node;
}

function setProp(node, name, value) {
  if (name === "key" || name === "keepsContent") return;
  // A handler's result is dropped, as `false` would cancel the event.
  if (name.startsWith("on")) node[name] = value ? (event) => void value(event) : null;
  else if (value === undefined || value === null) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    node.toggleAttribute(name, value);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}
