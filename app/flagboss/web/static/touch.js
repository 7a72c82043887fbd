// Turns touches into taps. Each finger counts by itself, so a resting thumb blocks nothing.

import { controlOf } from "./dom.js";

/** @typedef {import("./nodes.js").Leaf} Leaf */
/** @typedef {{leaf: Leaf, button: Element, x: number, y: number, time: number}} Touch */

/** In pixels: a finger that moves further is dragging, and one that lands nearer is on the same spot. */
const SPOT = 16;
const BOUNCE_MS = 250;
const RESTING_MS = 1500;
/** The icons of the buttons that players tap many times, quickly and on purpose. */
const REPEATED = ["plus", "minus", "undo", "redo"];

/**
 * @param {{x: number, y: number}} one
 * @param {{x: number, y: number}} other
 */
const sameSpot = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= SPOT;

/**
 * Whether a touch is only the rebound of the one before.
 * @param {Touch} touch
 * @param {Touch | undefined} last
 */
function isBounce(touch, last) {
  if (!last || touch.time - last.time > BOUNCE_MS || !sameSpot(touch, last)) return false;
  return !(touch.leaf.spoken === last.leaf.spoken && (touch.leaf.repeats || REPEATED.includes(touch.leaf.icon ?? "")));
}

/** @param {Event} event */
function touched(event) {
  const button = /** @type {Element} */ (event.target).closest("button:enabled");
  const leaf = button && controlOf(button);
  return button && leaf ? { button, leaf } : undefined;
}

/** @param {(leaf: Leaf) => void} tap Is given the control as it was when the finger came down. */
export function listenForTaps(tap) {
  /** @type {Map<number, Touch>} */
  const fingers = new Map();
  /** @type {Touch | undefined} */
  let last;
  let clickFollows = false;

  /** @param {PointerEvent} event */
  function lift(event) {
    const touch = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    touch?.button.removeAttribute("data-pressed");
    return touch;
  }

  addEventListener("pointerdown", (event) => {
    const control = event.button === 0 && touched(event);
    if (!control) return;
    fingers.set(event.pointerId, { ...control, x: event.x, y: event.y, time: performance.now() });
    control.button.setAttribute("data-pressed", "");
  });
  addEventListener("pointercancel", lift);
  addEventListener("pointerup", (event) => {
    const touch = lift(event);
    clickFollows = true;
    if (!touch || !sameSpot(touch, event) || performance.now() - touch.time > RESTING_MS) return;
    if (isBounce(touch, last)) return;
    last = { ...touch, time: performance.now() };
    tap(touch.leaf);
  });
  // Keyboards and screen readers click with no pointer.
  addEventListener("click", (event) => {
    const control = (event.detail === 0 || !clickFollows) && touched(event);
    clickFollows = false;
    if (control) tap(control.leaf);
  });
}
