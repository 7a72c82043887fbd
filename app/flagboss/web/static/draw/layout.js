// The containers. The style sheet lays them out.

import { classes, colour, element, px, scaled } from "../dom.js";

/** @typedef {import("../nodes.js").Node} Node */
/** @typedef {import("../dom.js").Markup} Markup */
/** @typedef {(node: Node) => Markup} Draw */
/** @typedef {{children: Node[], gap: number, top?: boolean, stretch?: boolean, centre?: boolean}} Group */

/**
 * Whether a node has nothing to show.
 * @param {Node} node
 * @returns {boolean}
 */
export function isBlank(node) {
  if (node.kind === "Text") return !node.text;
  if (node.kind === "Grow" || node.kind === "Sized") return isBlank(node.child);
  return node.kind !== "Board" && Boolean(node.children?.every(isBlank));
}

/**
 * @param {Group} node
 * @param {Draw} draw
 */
export function Column({ children, gap }, draw) {
  const shown = children.filter((child) => child.kind === "Grow" || !isBlank(child));
  return element("div", { class: "column", "--gap": px(gap) }, shown.map(draw));
}

/**
 * @param {Group} node
 * @param {Draw} draw
 */
export function Row({ children, gap, top, stretch }, draw) {
  const [first, ...rest] = children;
  const captioned =
    !stretch && first?.kind === "Grow" && !isBlank(first) && rest.every((child) => child.kind !== "Grow");
  const attributes = { class: classes("row", { top, stretch, captioned }), "--gap": px(gap) };
  return element("div", attributes, children.map(draw));
}

/**
 * @param {Group} node
 * @param {Draw} draw
 */
export function Flow({ children, gap, top, centre }, draw) {
  const shown = children.filter((child) => !isBlank(child));
  return element("div", { class: classes("flow", { top, centre }), "--gap": px(gap) }, shown.map(draw));
}

/**
 * @param {Group & {least: number, most: number}} node
 * @param {Draw} draw
 */
export function Grid({ children, gap, least, most }, draw) {
  const attributes = { class: "grid", "--gap": px(gap), "--least": scaled(least), "--most": most };
  return element("div", attributes, children.map(draw));
}

/**
 * @param {{child: Node, share: number}} node
 * @param {Draw} draw
 */
export function Grow({ child, share }, draw) {
  const blank = isBlank(child);
  return element("div", { class: blank ? "spacer" : "grow", "--share": share }, !blank && draw(child));
}

/**
 * @param {{child: Node, width: number}} node
 * @param {Draw} draw
 */
export function Sized({ child, width }, draw) {
  return element("div", { class: "sized", "--width": scaled(width) }, draw(child));
}

/**
 * @param {{child: Node, height: number}} node
 * @param {Draw} draw
 */
export function Tall({ child, height }, draw) {
  return element("div", { class: "tall", "--height": px(height) }, draw(child));
}

/**
 * @param {{child: Node, fill: string, edge: string, pad: number}} node
 * @param {Draw} draw
 */
export function Panel({ child, fill, edge, pad }, draw) {
  const attributes = { class: "panel", "--fill": colour(fill), "--edge": colour(edge), "--pad": px(pad) };
  return element("div", attributes, draw(child));
}

/**
 * @param {{width: number, height: number, children: [Node, number[]][]}} node
 * @param {Draw} draw
 */
export function Board({ width, height, children }, draw) {
  const placed = children.map(([child, [x, y, wide, tall]]) => {
    const size = wide >= 120 ? "large" : wide >= 70 ? "medium" : "small";
    const box = { "--x": px(x), "--y": px(y), "--width": px(wide), "--height": px(tall) };
    return element("div", { class: "placed", "data-size": size, ...box }, draw(child));
  });
  return element("div", { class: "board", "--width": px(width), "--height": px(height) }, placed);
}
