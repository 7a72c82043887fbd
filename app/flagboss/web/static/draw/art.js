// Icons, and the drawings of machines, stands and maps, as SVG.

import { classes, element, px } from "../dom.js";
import { icons } from "../theme.js";

/** @typedef {{kind: string} & Record<string, any>} Shape A class of sheets/drawing.py, and its fields. */
/** @typedef {{bounds: number[], shapes: Shape[]}} Shapes */
/** @typedef {{drawing: string, drawing_tone: string, tall?: number}} Picture */

/** @type {Map<string, {bounds: number[], group: import("../dom.js").Markup}>} */
const drawings = new Map();

/** @type {Record<string, (shape: Shape) => [string, import("../dom.js").Attributes]>} */
const SHAPES = {
  Path: ({ d }) => ["path", { d }],
  Box: ({ x, y, width, height, radius }) => ["rect", { x, y, width, height, rx: radius }],
  Ellipse: ({ x, y, rx, ry }) => ["ellipse", { cx: x, cy: y, rx, ry }],
  Image: ({ x, y, width, height, jpeg }) => [
    "image",
    { x, y, width, height, href: `data:image/jpeg;base64,${jpeg}`, preserveAspectRatio: "none" },
  ],
  Text: ({ x, y, size, width }) => ["text", { x, y, "font-size": size, textLength: width }],
};

/**
 * Keeps drawings, which the host sends only once.
 * @param {Record<string, Shapes>} sent
 */
export function keepDrawings(sent) {
  for (const [key, { bounds, shapes }] of Object.entries(sent)) {
    drawings.set(key, { bounds, group: element("g", {}, shapes.map(drawShape)) });
  }
}

/** @param {Shape} shape */
function drawShape(shape) {
  const [tag, outline] = SHAPES[shape.kind](shape);
  const paints = { fill: paint(shape.fill), stroke: paint(shape.stroke), "stroke-width": shape.weight };
  return element(tag, { ...outline, ...paints, class: shape.face }, shape.text);
}

/** @param {string} [role] */
const paint = (role) => `var(--art-${role}, none)`;

/** @param {Picture} node */
export function Drawing({ drawing, drawing_tone, tall = 120 }) {
  const { bounds, group } = drawings.get(drawing) ?? { bounds: [0, 0, 1, 1] };
  const sizes = { viewBox: bounds.join(" "), "--height": px(tall), "--width": px((tall * bounds[2]) / bounds[3]) };
  return element("svg", { class: "drawing", "data-art": drawing_tone, ...sizes }, group);
}

/** @param {Picture} node */
export function DeploymentMap(node) {
  return element("div", { class: "map" }, Drawing({ ...node, drawing_tone: "" }));
}

/**
 * An icon, or nothing if it has no name.
 * @param {string} name
 */
export function icon(name, filled = false) {
  const attributes = { class: classes("icon", { filled }), viewBox: "0 0 24 24", "aria-hidden": true };
  return Boolean(name) && element("svg", attributes, element("path", { d: icons[name] }));
}
