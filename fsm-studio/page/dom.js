// Makes elements, and brings those on the page into line with new ones. Text is only ever added as
// text nodes, so a name in a machine cannot become markup.

/** As attributes, the first two are only defaults, and the page's policy forbids the third. */
const LIVE = ["value", "checked", "style"];

/** What is set on an element as a property, since an attribute cannot hold it. */
const properties = /** @type {WeakMap<Element, Props>} */ (new WeakMap());

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
function fill(element, props, children) {
  element.append(...present(children.flat()));
  /** @type {Props} */
  const own = {};
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function" || LIVE.includes(name)) {
      own[name] = value;
    } else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  properties.set(element, own);
  return Object.assign(element, own);
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) =>
    child ? [typeof child === "string" ? new Text(child) : child] : [],
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
export function html(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Gives `parent` the likeness of `children`. It keeps the elements that it can, so focus, scrolling
 * and a click that is under way all survive. One whose `data-key` has changed is not kept.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, children) {
  const focused = document.activeElement;
  patchChildren(parent, present(children));
  if (focused?.id && !focused.isConnected) {
    document.getElementById(focused.id)?.focus();
  }
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const existing = [...parent.childNodes];
  for (const [position, node] of wanted.entries()) {
    const old = existing[position];
    if (old instanceof Element && node instanceof Element && isSameKind(old, node)) {
      patch(old, node);
    } else if (!old) {
      parent.append(node);
    } else if (!old.isEqualNode(node)) {
      old.replaceWith(node);
    }
  }
  for (const old of existing.slice(wanted.length)) {
    old.remove();
  }
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function isSameKind(one, other) {
  return (
    one.tagName === other.tagName && one.getAttribute("data-key") === other.getAttribute("data-key")
  );
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function patch(old, wanted) {
  for (const name of old.getAttributeNames()) {
    const isUsers = name === "open" || name === "style";
    if (!wanted.hasAttribute(name) && !isUsers) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, [...wanted.childNodes]);

  const stale = Object.keys(properties.get(old) ?? {}).map((name) => [name, null]);
  const own = { ...Object.fromEntries(stale), ...properties.get(wanted) };
  // What the user is typing or dragging is not to be overwritten.
  if (old === document.activeElement && old instanceof HTMLInputElement) delete own.value;
  Object.assign(old, own);
  properties.set(old, properties.get(wanted) ?? {});
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * The control that an event came from.
 * @param {Event} event
 */
export function control(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}
