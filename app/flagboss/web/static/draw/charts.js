// Meters and charts.

import { classes, colour, element, px } from "../dom.js";
import { words } from "./controls.js";

const CHART_WIDTH = 320;
const MARGIN = { left: 10, top: 14, right: 44, bottom: 24 };

/** @param {{value: number, most: number, tone: string, thickness: number}} node */
export function Meter({ value, most, tone, thickness }) {
  const full = most ? Math.min(value / most, 1) : 0;
  return element("div", { class: "meter", "--tone": colour(tone), "--full": full, "--height": px(thickness) });
}

/** @param {{series: [string, number[]][], tall: number, spoken: string}} node */
export function LineChart({ series, tall, spoken }) {
  const every = series.flatMap(([, values]) => values);
  const [low, high] = [Math.min(0, ...every), Math.max(1, ...every)];
  const steps = Math.max(1, ...series.map(([, values]) => values.length - 1));
  const floor = tall - MARGIN.bottom;
  const x = (/** @type {number} */ step) => MARGIN.left + ((CHART_WIDTH - MARGIN.left - MARGIN.right) * step) / steps;
  const y = (/** @type {number} */ value) => floor - ((floor - MARGIN.top) * (value - low)) / (high - low);

  const rules = [];
  for (let step = 0; step <= steps; step += Math.floor(steps / 12) + 1) {
    rules.push(element("path", { d: `M${x(step)} ${MARGIN.top}V${floor}` }));
    rules.push(element("text", { class: "tiny", x: x(step), y: tall - 5 }, String(step)));
  }
  const lines = series.map(([tone, values], number) => {
    const points = values.map((value, step) => `${x(step)},${y(value)}`).join(" ");
    return element("polyline", { class: classes("", { dashed: number % 2 }), "--tone": colour(tone), points });
  });
  // Close finishes are written one below another.
  let free = 0;
  const ends = series
    .map(([tone, values]) => ({ tone, last: values[values.length - 1] }))
    .sort((a, b) => b.last - a.last)
    .map(({ tone, last }) => {
      const baseline = Math.max(y(last) + 5, free);
      free = baseline + 17;
      return element("text", { class: "strong", "--tone": colour(tone), x: x(steps) + 8, y: baseline }, String(last));
    });
  const attributes = { class: "chart", viewBox: `0 0 ${CHART_WIDTH} ${tall}`, "--height": px(tall) };
  return element("svg", { ...attributes, role: "img", "aria-label": spoken }, rules, lines, ends);
}

/** @param {{chances: [string, number][], percents: string[], tone: string, fitted: boolean, note: string}} node */
export function Bars({ chances, percents, tone, fitted, note }) {
  const highest = (fitted && Math.max(0, ...chances.map(([, chance]) => chance))) || 1;
  const bars = chances.map(([label, chance], place) =>
    element(
      "div",
      { class: "bar", "--full": chance / highest, "--tone": colour(chance ? tone : "line") },
      words(percents[place], "tiny"),
      element("i", {}),
      words(label, "tiny"),
    ),
  );
  return element("div", { class: "bars" }, bars.length ? bars : words(note, "small", 2));
}

/** @param {{chances: string[], first: number, coming: number}} node */
export function Gauge({ chances, first, coming }) {
  const cells = chances.map((chance, place) => {
    const dice = first + place;
    const attributes = { class: classes("cell", { past: dice < coming, coming: dice === coming }) };
    return element("div", attributes, words(`${dice}D6`, "tiny"), words(chance, "strong"));
  });
  return element("div", { class: "gauge" }, cells);
}
