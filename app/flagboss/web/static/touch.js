// Follows every finger, and turns them into taps. Each counts by itself, so a resting thumb blocks nothing.

import { controlOf } from "./dom.js";
import { move, SPOT, TapFilter } from "./tap_filter.js";

/** @typedef {import("./nodes.js").Leaf} Leaf */
/** @typedef {import("./tap_filter.js").Touch & {button: Element | null, pane: Element}} Finger */

/** @param {Event} event */
const buttonAt = (event) => /** @type {Element} */ (event.target).closest("button:enabled");

/** @param {Element} pane */
const buttonsIn = (pane) => [...pane.querySelectorAll("button:enabled")];

/**
 * Names what a button offers. The name is the same from one page to the next for as long as the offer is.
 * @param {Element | null} button
 */
function offerOf(button) {
  /** @type {Leaf & {control?: string} | null | undefined} */
  const leaf = button && controlOf(button);
  return leaf ? (leaf.control ?? `${leaf.spoken} ${leaf.tap}`) : "";
}

/**
 * @param {PointerEvent} event
 * @returns {Finger}
 */
function land(event) {
  const { x, y } = event;
  const button = buttonAt(event);
  const pane = button?.closest("[id]") ?? document.body;
  /** @type {Finger["neighbours"]} */
  const placed = button ? buttonsIn(pane).map((each) => [offerOf(each), each.getBoundingClientRect()]) : [];
  return {
    button,
    pane,
    start: { x, y },
    landed: event.timeStamp,
    control: offerOf(button),
    repeats: Boolean(button && controlOf(button)?.repeats),
    neighbours: placed.filter(
      ([, box]) => box.x < x + SPOT && x - SPOT < box.x + box.width && box.y < y + SPOT && y - SPOT < box.y + box.height,
    ),
    canRest: event.pointerType !== "mouse",
  };
}

/**
 * The control that now offers what a finger landed on, which another finger's tap may have moved.
 * @param {Finger} finger
 */
function stillOffered({ button, pane, control }) {
  const found = buttonsIn(pane).filter((each) => offerOf(each) === control);
  const same = found.length === 1 ? found[0] : found.find((each) => each === button);
  return same && controlOf(same);
}

/** @param {(find: () => Leaf | undefined) => void} tapped Is given a way to find the control, if it is still there. */
export function listenForTaps(tapped) {
  /** @type {Map<number, Finger>} */
  const fingers = new Map();
  const filter = new TapFilter();
  let clickFollows = false;

  /** @param {PointerEvent} event */
  function forget(event) {
    const finger = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    finger?.button?.removeAttribute("data-pressed");
    return finger;
  }

  addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    fingers.set(event.pointerId, land(event));
    buttonAt(event)?.setAttribute("data-pressed", "");
  });
  addEventListener("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (finger) move(finger, event);
  });
  addEventListener("pointercancel", forget);
  addEventListener("pointerup", (event) => {
    const finger = forget(event);
    clickFollows = true;
    if (!finger) return;
    move(finger, event);
    if (filter.accept(finger, event.timeStamp) && finger.button) tapped(() => stillOffered(finger));
  });
  // Keyboards and screen readers click with no pointer.
  addEventListener("click", (event) => {
    const button = (event.detail === 0 || !clickFollows) && buttonAt(event);
    const leaf = button ? controlOf(button) : undefined;
    clickFollows = false;
    if (leaf) tapped(() => leaf);
  });
}
