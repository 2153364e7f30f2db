// @ts-check
// The one way in which a page changes. Views sketch it from the state, and `draw` touches only what differs,
// so that the focus, the caret, the scroll and what is being typed stay as they are.

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "depends", "value", "checked"]);

/** @typedef {Map<unknown, ChildNode>} Children by key, or else by place among their siblings */

/** @type {WeakMap<Node, {sketch: any, children: Children}>} what each node was last drawn from */
const drawn = new WeakMap();
/** @type {Kit.Child[]} one that is taken away leaves its gap */
const views = [];
/** @type {(() => unknown)[]} */
const shown = [];
/** @type {EventTarget | null} */
let typedIn = null;
let isDrawing = false;

/** @type {(tag: string, props?: Kit.Props | null, ...children: Kit.Child[]) => Kit.Sketch} */
export const h = (tag, props, ...children) => ({ tag, props: props ?? {}, children });

/** A gap keeps its place, so that what follows is not mistaken for it. @type {(child: any, place: string, found: Map<unknown, any>) => void} */
function gather(child, place, found) {
  if (Array.isArray(child)) {
    for (const [index, one] of child.entries()) gather(one, `${place}.${index}`, found);
  } else if (typeof child === "function" || child?.view) {
    // One faulty view must not freeze the rest of the page.
    try {
      gather(child.view ? child.view() : child(), place, found);
    } catch (fault) {
      console.error(fault);
    }
  } else if (child || child === 0) {
    const key = child.props?.key ?? place;
    found.set(found.has(key) ? place : key, child);
  }
}

/** The buttons and lists that it would draw. @param {Kit.Child} child @returns {number} */
export function countControls(child) {
  const found = new Map();
  gather(child, "", found);
  const within = [...found.values()].map(({ tag, children }) =>
    tag === "button" || tag === "select" ? 1 : countControls(children),
  );
  return within.reduce((sum, count) => sum + count, 0);
}

/** The page is drawn after each handler, and again once its promise has settled. @param {Event} event */
function handle(event) {
  const result = drawn.get(/** @type {Node} */ (event.currentTarget))?.sketch.props[`on${event.type}`]?.(event);
  typedIn = event.type === "input" ? event.target : null;
  draw();
  typedIn = null;
  if (result instanceof Promise) result.finally(draw);
}

/** @type {(node: any, name: string, value: any) => void} */
function setProp(node, name, value) {
  if (NOT_ATTRIBUTES.has(name)) return;
  if (name.startsWith("on")) node.addEventListener(name.slice(2), handle);
  else if (name === "style") {
    node.style.cssText = "";
    for (const property in value) node.style.setProperty(property, value[property]);
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-")))
    node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

/** @type {(node: any, sketch: Kit.Sketch) => void} */
function patch(node, sketch) {
  const last = drawn.get(node);
  const [props, before] = [sketch.props, last?.sketch.props ?? {}];
  if (before.depends && props.depends?.every((/** @type {unknown} */ one, at = 0) => one === before.depends[at]))
    return;
  for (const name in before) if (!(name in props)) setProp(node, name, null);
  for (const name in props) if (props[name] !== before[name]) setProp(node, name, props[name]);
  drawn.set(node, { sketch, children: patchChildren(node, sketch.children, last?.children ?? new Map()) });
  if (props.checked !== before.checked) node.checked = props.checked;
  // A field is written only when its value changes, and not by its own typing. A list always shows its value.
  const isToWrite = sketch.tag === "select" ? "value" in props : props.value !== before.value && node !== typedIn;
  if (isToWrite && (!last || node.value !== String(props.value ?? ""))) node.value = props.value ?? "";
  if (!last && props.onshow) shown.push(() => props.onshow?.(node));
}

/** The old node if it can serve, else a new one. @type {(child: any, old: ChildNode | undefined, parent: Element) => ChildNode} */
function nodeFor(child, old, parent) {
  if (child instanceof Node) return /** @type {ChildNode} */ (child);
  const before = old && drawn.get(old)?.sketch;
  if (!child.tag) {
    if (old && before === child) return old;
    const words = document.createTextNode(child);
    drawn.set(words, { sketch: child, children: new Map() });
    return words;
  }
  const namespace = child.tag === "svg" ? SVG : parent.namespaceURI;
  const node = old && before?.tag === child.tag ? old : document.createElementNS(namespace, child.tag);
  patch(node, child);
  return node;
}

/** @type {(parent: Element, sketches: Kit.Child[], before: Children) => Children} */
function patchChildren(parent, sketches, before) {
  const children = new Map();
  gather(sketches, "\0", children);
  for (const [key, child] of children) children.set(key, nodeFor(child, before.get(key), parent));
  for (const [key, node] of before) if (children.get(key) !== node) node.remove();
  const own = new Set(children.values());
  let next = parent.firstChild;
  for (const node of own) {
    while (next && !own.has(next)) next = next.nextSibling;
    // A node that moves loses the focus, so the others move around it.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  return children;
}

/** Returns how to keep the focus nearby, should its control go or be disabled. */
function holdFocus() {
  const control = document.activeElement;
  /** @type {Element[]} */
  const around = [];
  for (let part = control?.parentElement; part && drawn.has(part); part = part.parentElement) around.push(part);
  return () => {
    const nearest = (!control?.isConnected || control.matches(":disabled")) && around.find((part) => part.isConnected);
    if (!nearest || nearest === document.body) return;
    const onlost = drawn.get(nearest)?.sketch.props.onlost;
    if (onlost) onlost();
    else focusOn(nearest.querySelector("button:enabled"));
  };
}

/** Brings the page up to date. Call it after a change that no handler made, such as a timer's. */
export function draw() {
  if (isDrawing) return;
  isDrawing = true;
  try {
    const keepFocus = holdFocus();
    patch(document.body, h("body", {}, views));
    keepFocus();
    for (const onshow of shown.splice(0)) onshow();
  } finally {
    isDrawing = false;
  }
}

/** Adds a view to the page. Returns how to take it away. @param {Kit.Child} view */
export function show(view) {
  const place = views.push(view) - 1;
  draw();
  return () => {
    views[place] = null;
    draw();
  };
}

/** Shows it in place of the whole page. @param {Kit.Sketch} sketch */
export function leave(sketch) {
  views.fill(null);
  show(sketch);
}

/** The element as it stands once the page is up to date. @param {string} selector @returns {HTMLElement | null} */
export function findDrawn(selector) {
  draw();
  return document.querySelector(selector);
}

/** @param {Element | string | null | undefined} target an element, or its selector */
export function focusOn(target, { preventScroll = true } = {}) {
  const control = typeof target === "string" ? findDrawn(target) : target;
  if (control instanceof HTMLElement) control.focus({ preventScroll });
}

/**
 * A real element, made once, for what is no part of a view: a link to click, or the frame around the one-file page.
 * @type {<K extends keyof HTMLElementTagNameMap>(tag: K, props?: Kit.Props | null, ...children: Kit.Child[]) => HTMLElementTagNameMap[K]}
 */
export function element(tag, props, ...children) {
  const node = document.createElement(tag);
  patch(node, h(tag, props, children));
  return node;
}
