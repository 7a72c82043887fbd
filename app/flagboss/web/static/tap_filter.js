// Decides which touches are taps. It follows views/touch.py, and a test holds the two to the same verdicts.

const DRAG = 16;
export const SPOT = 32;
const BOUNCE_MS = 250;
const REST_MS = 1200;

/** @typedef {{x: number, y: number}} Position */
/** @typedef {Position & {width: number, height: number}} Box */
/**
 * One finger, from landing to lifting.
 * @typedef {object} Touch
 * @property {Position} start
 * @property {number} landed
 * @property {string} control Names the offer that it landed on, if any.
 * @property {boolean} repeats Whether that is made to be tapped several times running.
 * @property {[string, Box][]} neighbours The other controls that were within SPOT of it, and where each was.
 * @property {boolean} canRest False for a mouse button, which clicks however long it is held.
 * @property {boolean} [dragged]
 */

/** @type {(one: Position, other: Position) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(box: Box, point: Position) => boolean} */
const holds = (box, { x, y }) => box.x <= x && x < box.x + box.width && box.y <= y && y < box.y + box.height;

/**
 * @param {Touch} touch
 * @param {Position} to
 */
export function move(touch, to) {
  if (distance(touch.start, to) > DRAG) touch.dragged = true;
}

export class TapFilter {
  constructor() {
    /** @type {[Touch, number][]} The latest taps, each with the time at which it lifted. */
    this.taps = [];
  }

  /**
   * Whether a touch that has just lifted is a tap. If it is, it is remembered.
   * @param {Touch} touch
   * @param {number} lifted
   */
  accept(touch, lifted) {
    this.taps = this.taps.filter(([, at]) => lifted - REST_MS - BOUNCE_MS <= at && at <= lifted);
    const overtaken = this.taps.some(([tap]) => tap.landed - touch.landed > BOUNCE_MS);
    const resting = touch.canRest && (overtaken || lifted - touch.landed > REST_MS);
    if (touch.dragged || resting || this.taps.some(([tap, at]) => isBounce(touch, tap, at))) return false;
    this.taps.push([touch, lifted]);
    return true;
  }
}

/**
 * @param {Touch} touch
 * @param {Touch} tap
 * @param {number} tapLifted
 */
function isBounce(touch, tap, tapLifted) {
  if (touch.landed - tapLifted > BOUNCE_MS) return false;
  const sameSpot = distance(touch.start, tap.start) <= SPOT;
  if (touch.control && touch.control === tap.control) {
    return touch.landed <= tapLifted || (sameSpot && !touch.repeats);
  }
  const wasThere = tap.neighbours.some(([control, box]) => control === touch.control && holds(box, touch.start));
  return sameSpot && !wasThere;
}
