// A phone's roster: a row of units to swipe for each army, under the thumb.

import { element, part, show } from "./dom.js";
import { descendants, draw } from "./nodes.js";

/** @typedef {import("./nodes.js").Node} Node */

/** @param {Node[]} panes Those that hold the roster. */
export function showStrip(panes) {
  show(part("rows"), armies(panes).map((tiles) => element("div", { class: "army" }, tiles.map(draw))));
}

export function revealChosenTile() {
  const tile = part("rows").querySelector(".tile.on");
  const row = tile?.parentElement;
  if (!tile || !row) return;
  const [inner, outer] = [tile.getBoundingClientRect(), row.getBoundingClientRect()];
  // One that is partly in view may be under a finger, and stays where it is.
  if (inner.right < outer.left || inner.left > outer.right) row.scrollLeft += inner.left - outer.left;
}

/**
 * The roster's tiles in two rows. Those framed together, or else of one colour, are one army.
 * @param {Node[]} panes
 */
function armies(panes) {
  /** @type {Map<string, Node[]>} */
  const byColour = new Map();
  const nodes = panes.flatMap(descendants);
  const frames = nodes.filter((node) => node.kind === "Panel" && node.edge);
  for (const tile of nodes.filter((node) => node.kind === "Tile")) {
    const tone = frames.find((frame) => descendants(frame).includes(tile))?.edge ?? tile.tone;
    byColour.set(tone, [...(byColour.get(tone) ?? []), tile]);
  }
  const [first = [], ...others] = byColour.values();
  return [first, others.flat()].filter((tiles) => tiles.length);
}
