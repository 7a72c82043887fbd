// Dice.

import { classes, colour, element, px } from "../dom.js";
import { icon } from "./art.js";
import { words } from "./controls.js";

/** For each face, the places of its pips in a square of nine. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} count */
function pips(count) {
  const spots = PIPS[count].map((spot) =>
    element("circle", { cx: 25 + 25 * (spot % 3), cy: 25 + 25 * Math.floor(spot / 3), r: 9 }),
  );
  return element("svg", { class: "pips", viewBox: "0 0 100 100", role: "img", "aria-label": count }, spots);
}

/**
 * @param {{pips: number, word: string, icon: string, turn: number, size: number, caption: string,
 *   captioned: number, tone: string, dull: boolean}} node
 */
export function Die(node) {
  const { word, dull } = node;
  const red = word ? !/^\d+$/.test(word) : node.icon !== "arrow" && !node.pips;
  const face = element(
    "span",
    { class: classes("face", { dull, red, long: word.length > 2 }), "--turn": `${node.turn}deg` },
    node.pips ? pips(node.pips) : word || icon(node.icon),
  );
  const sizes = { "--size": px(node.size), "--width": px(Math.max(node.size, node.captioned)) };
  return element("div", { class: "die", "--tone": colour(node.tone), ...sizes }, face, words(node.caption, "small", 2));
}

/** @param {{text: string, tone: string}} node */
export function Bracket({ text, tone }) {
  return element("div", { class: "bracket", "--tone": colour(tone) }, words(text, "tiny", 4));
}

/** @param {{red: boolean, size: number}} node */
export function Cube({ red, size }) {
  const face = element("span", { class: classes("face", { painted: red }) }, pips(red ? 3 : 2));
  const label = { role: "img", "aria-label": red ? "Red die" : "White die" };
  return element("div", { class: "die", "--size": px(size), "--width": px(size), ...label }, face);
}
