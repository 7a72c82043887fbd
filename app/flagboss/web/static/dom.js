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

/**
 * A length that grows with the text size.
 * @param {number} length
 */
export const scaled = (length) => `calc(${length}px * var(--text))`;

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tone */
export const colour = (tone) => (tone ? `var(--${tone})` : "transparent");

/**
 * The node that a button or a text box stands for just now.
 * @param {Node} target
 */
export function controlOf(target) {
  const wanted = shown.get(target);
  return typeof wanted === "object" ? wanted.control : undefined;
}

/**
 * Makes these the children of `parent`. Elements are reused, so that scrolling, focus and a press survive.
 * @param {Element} parent
 * @param {Part[]} parts
 */
export function show(parent, parts) {
  const children = [...parent.childNodes];
  parts.forEach((wanted, index) => {
    let child = children[index];
    if (!child || tagOf(shown.get(child)) !== tagOf(wanted)) {
      const made = create(wanted, parent);
      if (child) child.replaceWith(made);
      else parent.append(made);
      child = made;
    }
    update(child, wanted);
  });
  children.slice(parts.length).forEach((child) => child.remove());
}

/** @param {Part | undefined} wanted */
const tagOf = (wanted) => (typeof wanted === "object" ? wanted.tag : typeof wanted);

/**
 * @param {Part} wanted
 * @param {Element} parent
 */
function create(wanted, parent) {
  if (typeof wanted === "string") return document.createTextNode("");
  const drawn = wanted.tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, wanted.tag) : document.createElement(wanted.tag);
}

/**
 * @param {ChildNode} child
 * @param {Part} wanted
 */
function update(child, wanted) {
  const old = shown.get(child);
  if (old === wanted) return;
  shown.set(child, wanted);
  if (typeof wanted === "string") {
    child.nodeValue = wanted;
    return;
  }
  const target = /** @type {HTMLElement} */ (child);
  const before = typeof old === "object" ? old.attributes : {};
  for (const name of Object.keys({ ...before, ...wanted.attributes })) {
    if (before[name] !== wanted.attributes[name]) set(target, name, wanted.attributes[name]);
  }
  show(target, wanted.children);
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
