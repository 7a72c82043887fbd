// Describes elements, and brings the document into line with a description.
// Strings only ever become text nodes, so a player's words cannot act as markup.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes A name that begins with "--" is a CSS property. */
/** @typedef {{tag: string, attributes: Attributes, children: Part[], control?: import("./nodes.js").Leaf}} Markup */
/** @typedef {Markup | string} Part */
/** @typedef {Part | false | 0 | undefined} Optional */

/** @type {WeakMap<Node, Part>} */
const shown = new WeakMap();

/**
 * An element, without those of its children that are false or empty.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Optional | Optional[])} children
 * @returns {Markup}
 */
export function element(tag, attributes, ...children) {
  return { tag, attributes, children: /** @type {Part[]} */ (children.flat().filter(Boolean)) };
}

/**
 * A class attribute: `always`, and each of `flags` that is true.
 * @param {string} always
 * @param {Record<string, unknown>} flags
 */
export function classes(always, flags) {
  return [always, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

/** @param {number} length */
export const px = (length) => `${length}px`;

/** @param {string} tone */
export const colour = (tone) => (tone ? `var(--${tone})` : "transparent");

/**
 * The node that a button or a text box stands for just now.
 * @param {Node} target
 */
export function controlOf(target) {
  const part = shown.get(target);
  return typeof part === "object" ? part.control : undefined;
}

/**
 * Makes these the children of `parent`. Elements are reused, so that scrolling, focus and a press survive.
 * @param {Element} parent
 * @param {Part[]} parts
 */
export function show(parent, parts) {
  const children = [...parent.childNodes];
  parts.forEach((part, index) => {
    let child = children[index];
    if (!child || tagOf(shown.get(child)) !== tagOf(part)) {
      const made = create(part, parent);
      if (child) child.replaceWith(made);
      else parent.append(made);
      child = made;
    }
    update(child, part);
  });
  children.slice(parts.length).forEach((child) => child.remove());
}

/** @param {Part | undefined} part */
const tagOf = (part) => (typeof part === "object" ? part.tag : typeof part);

/**
 * @param {Part} part
 * @param {Element} parent
 */
function create(part, parent) {
  if (typeof part === "string") return document.createTextNode("");
  const drawn = part.tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, part.tag) : document.createElement(part.tag);
}

/**
 * @param {ChildNode} child
 * @param {Part} part
 */
function update(child, part) {
  const old = shown.get(child);
  if (old === part) return;
  shown.set(child, part);
  if (typeof part === "string") {
    child.nodeValue = part;
    return;
  }
  const target = /** @type {HTMLElement} */ (child);
  const before = typeof old === "object" ? old.attributes : {};
  for (const name of Object.keys({ ...before, ...part.attributes })) {
    if (before[name] !== part.attributes[name]) set(target, name, part.attributes[name]);
  }
  show(target, part.children);
}

/**
 * @param {HTMLElement} target
 * @param {string} name
 * @param {Attributes[string]} value
 */
function set(target, name, value) {
  if (name.startsWith("--")) {
    target.style.setProperty(name, String(value ?? ""));
  } else if (name === "value") {
    // The host's copy of a box that is being typed in is a few letters behind.
    if (document.activeElement !== target) /** @type {HTMLInputElement} */ (target).value = String(value ?? "");
  } else if (value === undefined || value === false) {
    target.removeAttribute(name);
  } else {
    target.setAttribute(name, String(value));
  }
}
