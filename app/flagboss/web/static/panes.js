// Puts a battle's panes on the screen. page.css arranges them for each layout.

import { colour, element, show } from "./dom.js";
import { isBlank } from "./draw/layout.js";
import { descendants, draw, ownButton } from "./nodes.js";
import { isDark, switchTheme } from "./theme.js";

/** @typedef {import("./nodes.js").Node} Node */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} length */
const pixels = (length) => Math.min(Math.max(Math.floor(length), 100), 10000);

export class Panes {
  /** @param {() => void} resized Is called when the window or the main pane may have a new size. */
  constructor(resized) {
    /** @type {Record<string, Node>} */
    this.nodes = {};
    this.subjects = ["", ""];
    this.seat = "";
    this.watching = false;
    this.browsing = false;
    this.resized = resized;
    this.arrange();
    addEventListener("resize", () => this.arrange());
    new ResizeObserver(resized).observe(part("main"));
  }

  /** Chooses the layout. The sizes are those at which views/battle/frame.py changes its own. */
  arrange() {
    // A keyboard that opens must not turn an upright phone into one on its side.
    if (document.activeElement?.matches(".field")) return;
    const [width, height] = [innerWidth, innerHeight];
    let layout = width < 1150 || height < 670 ? "low" : "roomy";
    if (width <= height) layout = width < 600 ? "phone" : "upright";
    else if (height < 480) layout = "sideways";
    else if (this.watching && !this.browsing) layout = "television";
    document.body.dataset.layout = layout;
    document.body.classList.toggle("handheld", layout === "phone" || layout === "sideways");
    this.resized();
  }

  /** The window, and the room in the main pane while the tray is at its usual height. */
  sizes() {
    const pane = part("main");
    const margins = 2 * parseFloat(getComputedStyle(pane).paddingLeft);
    const usual = parseFloat(getComputedStyle(part("tray")).minHeight);
    const covered = usual ? Math.max(part("tray").offsetHeight - usual, 0) : 0;
    return {
      viewport: { width: pixels(innerWidth), height: pixels(innerHeight) },
      room: { width: pixels(pane.clientWidth - margins), height: pixels(pane.clientHeight + covered - margins) },
    };
  }

  /** @param {Record<string, any>} pages A message of that type. */
  update({ panes, subjects, asked, alarm }) {
    Object.assign(this.nodes, panes);
    for (const [name, node] of Object.entries(panes)) {
      show(part(name), isBlank(node) ? [] : [draw(node)]);
    }
    document.body.classList.toggle("asked", asked);
    document.body.classList.toggle("logging", !isBlank(this.nodes.log));
    document.body.classList.toggle("covered", !isBlank(this.nodes.detour));
    if (subjects[2] !== this.subjects[2]) part("detour").scrollTop = 0;
    if (subjects[0] !== this.subjects[0]) part("main").scrollTop = 0;
    // The dice are at the foot of a question, however long that is.
    if (subjects[1] !== this.subjects[1]) part("tray").scrollTop = asked ? part("tray").scrollHeight : 0;
    if (panes.story) part("story").scrollTop = part("story").scrollHeight;
    if (panes.roster || panes.pinned) this.showOwnParts();
    if (subjects[0] !== this.subjects[0]) this.revealChosenTile();
    if (alarm) flash(alarm);
    this.subjects = subjects;
  }

  /** Shows or hides the whole roster, where it is not always on show. */
  browse(/** @type {boolean} */ browsing) {
    this.browsing = browsing;
    document.body.classList.toggle("browsing", browsing);
    this.showOwnParts();
    this.arrange();
  }

  /** Draws what only a browser has: the strip of units under the thumb, and this device's own buttons. */
  showOwnParts() {
    const rows = armies([this.nodes.pinned, this.nodes.roster]).map((tiles) =>
      element("div", { class: "army", "--tone": colour(tiles[0].tone) }, tiles.map(draw)),
    );
    const toggle = () => this.browse(!this.browsing);
    const all = ownButton("Both armies", toggle, { icon: "army", under: "All", on: this.browsing });
    show(part("strip"), [all, element("div", { class: "armies" }, rows)]);

    const retheme = () => {
      switchTheme();
      this.showOwnParts();
    };
    const other = isDark() ? "Light" : "Dark";
    show(part("device"), [
      element("span", { class: "words small" }, `Your seat: ${this.seat}`),
      ...(this.watching ? [ownButton("Television", toggle, { icon: "expand", on: !this.browsing })] : []),
      ownButton(`${other} theme`, retheme, { text: other }),
    ]);
  }

  revealChosenTile() {
    const tile = part("strip").querySelector(".tile.on");
    const row = tile?.parentElement;
    if (!tile || !row) return;
    const [inner, outer] = [tile.getBoundingClientRect(), row.getBoundingClientRect()];
    // One that is partly in view may be under a finger, and stays where it is.
    if (inner.right < outer.left || inner.left > outer.right) row.scrollLeft += inner.left - outer.left;
  }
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

/** @param {string} tone */
function flash(tone) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  part("flash").style.setProperty("--tone", colour(tone));
  part("flash").animate({ opacity: [1, 0] }, 350);
}
