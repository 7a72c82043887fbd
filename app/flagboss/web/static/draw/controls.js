// Words, buttons and text boxes.

import { classes, colour, element, px } from "../dom.js";
import { icon } from "./art.js";

/** @typedef {import("../nodes.js").Leaf} Leaf */
/** @typedef {Leaf & {text: string, style: string, tone: string, lines: number, align: string, icon: string}} Words */

/**
 * Words in one of the text styles, cut after `lines` lines unless that is 0.
 * @param {string} text
 * @param {string} style
 */
export function words(text, style, lines = 0) {
  const attributes = { class: classes(`words ${style}`, { cut: lines > 1, line: lines === 1 }), "--lines": lines };
  return Boolean(text) && element("span", attributes, text);
}

/** @param {Words} node */
export function Text(node) {
  const attributes = { class: `text ${node.style}`, "--tone": colour(node.tone), "data-align": node.align };
  return element("div", attributes, icon(node.icon), words(node.text, node.style, node.lines));
}

/** @param {Words} node */
export function Chip(node) {
  return element("div", { class: "chip", "--tone": colour(node.tone) }, Text(node));
}

/**
 * @param {Leaf & {text: string, sub: string, tail: string, icon: string, under: string, tone: string,
 *   solid: boolean, on: boolean, flat: boolean, struck: boolean, left: boolean, tall: number, lines: number}} node
 */
export function Button(node) {
  const { solid, on, flat, struck, tone, tail, under } = node;
  const worded = Boolean(node.text || node.sub);
  const flags = { solid, on, flat, struck, worded, toned: tone, left: node.left || tail };
  return element(
    "div",
    { class: classes("button", flags), "--tone": colour(tone || "accent"), "--height": px(node.tall) },
    Boolean(node.icon) && element("span", { class: "sign" }, icon(node.icon), words(under, "tiny")),
    worded &&
      element("span", { class: "caption" }, words(node.text, "strong", node.lines), words(node.sub, "small", node.lines)),
    words(tail, "strong tail"),
  );
}

/** @param {Leaf & {text: string, placeholder: string, rows: number, most: number}} node */
export function Field({ text, placeholder, rows, most }) {
  const attributes = { class: "field", value: text, placeholder, maxlength: most, autocomplete: "off" };
  return rows > 1 ? element("textarea", { ...attributes, rows }) : element("input", attributes);
}
