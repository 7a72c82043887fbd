// Draws the nodes of views/nodes. A new kind of node needs a line in PAINTERS.

import { element } from "./dom.js";
import * as art from "./draw/art.js";
import * as charts from "./draw/charts.js";
import * as controls from "./draw/controls.js";
import * as dice from "./draw/dice.js";
import * as layout from "./draw/layout.js";
import * as pieces from "./draw/pieces.js";

/** @typedef {{kind: string} & Record<string, any>} Node */
/**
 * @typedef {object} Leaf
 * @property {string} kind
 * @property {string} spoken What a screen reader calls it.
 * @property {string} [tap] Names its tap to the host.
 * @property {() => void} [act] For one of this page's own buttons, which the host does not hear of.
 * @property {string} [icon]
 * @property {boolean} [repeats] Quick taps on it all count.
 */

/** @type {Record<string, (node: any, draw: layout.Draw) => import("./dom.js").Markup>} */
export const PAINTERS = {
  Bars: charts.Bars,
  Board: layout.Board,
  Bracket: dice.Bracket,
  Button: controls.Button,
  Chip: controls.Chip,
  Column: layout.Column,
  Cube: dice.Cube,
  Die: dice.Die,
  Dome: pieces.Dome,
  Drawing: art.Drawing,
  Field: controls.Field,
  Flow: layout.Flow,
  Gauge: charts.Gauge,
  Grid: layout.Grid,
  Grow: layout.Grow,
  HitSquare: pieces.HitSquare,
  Hull: pieces.Hull,
  LineChart: charts.LineChart,
  Map: art.DeploymentMap,
  Meter: charts.Meter,
  Panel: layout.Panel,
  Pip: pieces.Pip,
  Row: layout.Row,
  Sized: layout.Sized,
  Stage: pieces.Stage,
  Stand: pieces.Stand,
  Stepper: layout.Row,
  Tall: layout.Tall,
  TapStepper: layout.Row,
  Text: controls.Text,
  Tile: pieces.Tile,
};

/**
 * A leaf that can be tapped becomes a real button, with the name that it has in the window.
 * @param {Node} node
 * @returns {import("./dom.js").Markup}
 */
export function draw(node) {
  const painted = PAINTERS[node.kind](node, draw);
  const control = /** @type {Leaf & Node} */ (node);
  const named = { ...painted.attributes, "aria-label": node.spoken };
  const disabled = !node.tap && !node.act;
  if (node.kind === "Field") {
    return { ...painted, attributes: { ...named, disabled }, control };
  }
  if (!disabled || (node.kind === "Button" && !node.enabled)) {
    const state = { type: "button", disabled, "aria-pressed": node.on, "aria-description": node.sub || undefined };
    const drawn = painted.tag === "svg" ? element("span", {}, painted) : painted;
    return { tag: "button", attributes: { ...named, ...state }, children: drawn.children, control };
  }
  return node.name ? { ...painted, attributes: { ...named, role: "group" } } : painted;
}

/**
 * A node and all within it, in reading order.
 * @param {Node} node
 * @returns {Node[]}
 */
export function descendants(node) {
  const children = node.kind === "Board" ? [] : (node.children ?? (node.child ? [node.child] : []));
  return [node, ...children.flatMap(descendants)];
}

/**
 * One of this page's own buttons.
 * @param {string} spoken
 * @param {() => void} act
 * @param {Record<string, unknown>} looks Fields of a Button.
 */
export function ownButton(spoken, act, looks) {
  return draw({ kind: "Button", spoken, act, enabled: true, tall: 48, lines: 1, ...looks });
}
