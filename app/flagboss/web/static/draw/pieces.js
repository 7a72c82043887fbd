// Units and their parts: roster tiles, counters and the squares of a hit template.

import { classes, colour, element } from "../dom.js";
import { Drawing, icon } from "./art.js";
import { words } from "./controls.js";

/** @typedef {Parameters<typeof Drawing>[0]} Picture */

const FLAME =
  "M50 100C16 100 2 72 20 42C22 52 27 56 32 58C26 34 40 14 56 0C54 20 68 30 70 46C76 42 79 36 80 28C100 62 88 100 50 100";
const FLAME_PLACES = ["translate(2 36) scale(.56 .62)", "translate(20 10) scale(.79 .88)"];
const TORN_EDGE = "10,0 5,-2 5,-7 1,-5 -3,-12 -4,-5 -7,-3 -4,0 -10,5 -4,5 -2,9 1,5 8,10 5,2";
const HOLE_PLACES = ["translate(66 42) scale(1.7)", "translate(30 52) scale(1.2)"];

const cross = () =>
  element("svg", { class: "cross", viewBox: "0 0 10 10" }, element("path", { d: "M0 0l10 10M10 0L0 10" }));

/**
 * @param {{text: string, badges: string[][], tone: string, share: number, on: boolean, struck: boolean,
 *   dim: boolean, own_end: string}} node
 */
export function Tile({ text, badges, tone, share, on, struck, dim, own_end }) {
  const start = text.slice(0, text.length - own_end.length).trimEnd();
  const name = [start, text.slice(start.length)];
  const shown = badges.map(([sign, figure, badgeTone]) =>
    element("span", { class: "small", "--tone": colour(badgeTone) }, icon(sign, sign === "fire"), figure),
  );
  return element(
    "div",
    { class: classes("tile", { on, struck, dim }), "--tone": colour(tone) },
    element("span", { class: "name" }, name.map((part) => words(part, "compact", 1))),
    element("span", { class: "badges" }, shown),
    !struck && element("span", { class: "meter", "--full": share }),
  );
}

/** @param {{icon: string, tone: string, lit: boolean, sign: string}} node */
export function Pip({ icon: name, tone, lit, sign }) {
  const attributes = { class: classes("square pip", { lit, plus: sign === "plus" }), "--tone": colour(tone) };
  return element("div", attributes, icon(name, lit), !lit && icon(sign));
}

/** @param {Picture & {tone: string, lost: boolean, badge: string, faded: boolean}} node */
export function Stand(node) {
  const { tone, lost, badge, faded } = node;
  const attributes = { class: classes("square stand", { faded: lost || faded }), "--tone": colour(tone) };
  return element("div", attributes, Drawing(node), lost ? cross() : icon(badge));
}

/** @param {Picture & {caption: string, lost: boolean, aimable: boolean}} node */
export function Hull(node) {
  const { caption, lost, aimable } = node;
  const picture = element("span", { class: "picture" }, Drawing(node), lost ? cross() : aimable && icon("target"));
  return element("div", { class: classes("hull", { lost }) }, picture, words(caption, "small", 1));
}

/**
 * Outlines, one inside another.
 * @param {number} count
 */
const rings = (count) => Array.from({ length: count }, (_, ring) => element("i", { "--ring": ring }));

/** @param {{shields: number}} node */
export function Dome({ shields }) {
  return element("div", { class: classes("dome", { down: !shields }) }, rings(Math.max(Math.min(shields, 3), 1)));
}

/** @param {{tone: string, rings: number}} node */
export function Stage(node) {
  return element("div", { class: "stage", "--tone": colour(node.tone) }, rings(node.rings));
}

/**
 * @param {{label: string, save: string, bonus: number, wrecked: boolean, on: boolean, chance: string,
 *   shade: number, named: boolean, scored: boolean, joined: string, flames: number, holes: number}} node
 */
export function HitSquare({ label, save, bonus, wrecked, on, chance, shade, named, scored, joined, flames, holes }) {
  const damaged = Boolean(bonus && save && !chance);
  const holed = damaged && bonus > 0 && !wrecked;
  const flags = { on, holed, chance, best: shade === 1, empty: !save, hatched: wrecked && save, burning: flames };
  const torn = HOLE_PLACES.slice(0, holed ? holes : 0).map((transform) =>
    element("polygon", { points: TORN_EDGE, transform }),
  );
  const fires = FLAME_PLACES.slice(FLAME_PLACES.length - flames).map((transform) =>
    element("g", { transform }, [1, 2, 3].map(() => element("path", { d: FLAME }))),
  );
  return element(
    "div",
    { class: classes("square hit", flags), "data-joined": joined, "--shade": `${2 + 50 * shade ** 2}%` },
    torn.length + fires.length > 0 && element("svg", { class: "damage", viewBox: "0 0 100 100" }, torn, fires),
    wrecked && !save && cross(),
    named && element("span", { class: "tag place" }, wrecked && save ? `as ${label}` : label),
    element("span", { class: "tag save" }, chance || save || "miss"),
    scored && damaged && element("span", { class: "tag bonus" }, bonus > 0 ? `+${bonus}` : String(bonus)),
  );
}
