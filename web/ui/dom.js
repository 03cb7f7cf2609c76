// Views are plain descriptions of elements. `patch` makes the document match one, and leaves alone whatever is
// unchanged, so focus, selection and scrolling survive every update. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["value", "checked"];
const NOT_ATTRIBUTES = new Set([...PROPERTIES, "key", "mounted"]);

export class Described {
  /** @param {string} tag @param {Props} props @param {(Described | string)[]} children */
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
    /** An element is the same one while its tag and key are, or else its tag and first class. */
    this.identity = `${tag} ${props.key ?? props.class?.split(" ")[0]}`;
  }
}

/** @type {WeakMap<Node, Described>} */
const drawn = new WeakMap();

/**
 * Describes an element: `h("p.hint", { id: "x" }, "text", child)`. The props may be left out.
 * `key` names an element among its siblings, `mounted` is called once it is in the document, and `on…` are listeners.
 * @param {string} selector @param {...(Props | View)} content
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = content[0]?.constructor === Object;
  const props = /** @type {Props} */ (hasProps ? { .../** @type {Props} */ (content.shift()) } : {});
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  return new Described(tag, props, flatten(/** @type {View} */ (content)));
}

/** @param {View} view @returns {(Described | string)[]} */
function flatten(view) {
  if (Array.isArray(view)) return view.flatMap(flatten);
  if (view instanceof Described) return [view];
  return view == null || typeof view === "boolean" || view === "" ? [] : [String(view)];
}

/** @typedef {{ mounts: (() => void)[], willChange: () => void }} Patching */

/** @param {Element} parent @param {View} view @param {() => void} willChange called before each visible change */
export function patch(parent, view, willChange) {
  /** @type {Patching} */
  const patching = { mounts: [], willChange };
  patchChildren(parent, flatten(view), patching);
  for (const mount of patching.mounts) mount();
}

/** @param {Described | string} [item] */
const identity = (item) => (item instanceof Described ? item.identity : "text");

/** @param {Element} parent @param {(Described | string)[]} children @param {Patching} patching */
function patchChildren(parent, children, patching) {
  const spare = Map.groupBy([...parent.childNodes], (node) => identity(drawn.get(node)));
  const nodes = children.map((child) => spare.get(identity(child))?.shift() ?? create(parent, child, patching));
  for (const node of [...spare.values()].flat()) {
    patching.willChange();
    node.remove();
  }
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node !== next) patching.willChange();
    // Moving an element would take its focus away, so its siblings move around it instead.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[index];
    if (typeof child !== "string") update(/** @type {Element} */ (node), child, patching);
    else if (node.nodeValue !== child) {
      patching.willChange();
      node.nodeValue = child;
    }
  });
}

/** @param {Element} parent @param {Described | string} child @param {Patching} patching @returns {ChildNode} */
function create(parent, child, { mounts }) {
  if (typeof child === "string") return new Text();
  const isSvg = child.tag === "svg" || parent instanceof SVGElement;
  const element = isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
  if (child.props.mounted) mounts.push(() => child.props.mounted(element));
  return element;
}

/** @param {Described["children"]} now @param {Described["children"]} [last] */
const areAsDrawn = (now, last) => now.length === last?.length && now.every((child, index) => child === last[index]);

/** @param {Element} element @param {Described} described @param {Patching} patching */
function update(element, described, patching) {
  const last = drawn.get(element);
  if (last === described) return;
  const before = last?.props ?? {};
  const { props, children } = described;
  drawn.set(element, described);
  for (const name of Object.keys({ ...before, ...props })) {
    if (before[name] === props[name] || NOT_ATTRIBUTES.has(name)) continue;
    if (name.startsWith("on")) Reflect.set(element, name, props[name] || null);
    else {
      patching.willChange();
      setAttribute(element, name, props[name]);
    }
  }
  if (!areAsDrawn(children, last?.children)) patchChildren(element, children, patching);
  // After the children, because a select can only take the value of an option that it has.
  for (const name of PROPERTIES) {
    if (name in props && Reflect.get(element, name) !== props[name]) Reflect.set(element, name, props[name]);
  }
}

/** @param {Element} element @param {string} name @param {any} value */
function setAttribute(element, name, value) {
  // The content security policy allows styles from scripts, but not as attributes.
  if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value ?? "";
  else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
