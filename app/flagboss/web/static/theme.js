// The window's colours, text styles and icons, fetched from the host, in the theme that this device prefers.

import { scaled } from "./dom.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Theme Each pair is for the dark theme, then the light.
 * @property {Record<string, string[]>} colours
 * @property {Record<string, Record<string, string>[]>} art
 * @property {Record<string, string>} icons
 * @property {Record<string, [number, boolean]>} styles
 */

/** @type {Record<string, string>} SVG paths on a grid of 24 by 24, by name. */
export const icons = {};

const prefersLight = matchMedia("(prefers-color-scheme: light)");

export async function loadTheme() {
  /** @type {Theme} */
  const theme = await (await fetch("/theme.json")).json();
  Object.assign(icons, theme.icons);
  const sheet = document.styleSheets[0];
  for (const rule of rules(theme)) sheet.insertRule(rule, sheet.cssRules.length);
  prefersLight.addEventListener("change", applyTheme);
  applyTheme();
}

export const isDark = () => document.documentElement.dataset.theme === "dark";

export function switchTheme() {
  remember("theme", isDark() ? "light" : "dark");
  applyTheme();
}

function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") || (prefersLight.matches ? "light" : "dark");
}

/** @param {Theme} theme */
function* rules({ colours, art, styles }) {
  for (const [index, name] of ["dark", "light"].entries()) {
    const tones = Object.entries(colours).map(([tone, pair]) => `--${tone}: ${pair[index]};`);
    yield `[data-theme="${name}"] { color-scheme: ${name}; ${tones.join("")} }`;
    for (const [tone, pair] of Object.entries(art)) {
      const roles = Object.entries(pair[index]).map(([role, colour]) => `--art-${role}: ${colour};`);
      yield `[data-theme="${name}"] [data-art="${tone}"] { ${roles.join("")} }`;
    }
  }
  for (const [style, [pixels, bold]] of Object.entries(styles)) {
    yield `.${style} { font-size: ${scaled(pixels)}; font-weight: ${bold ? "bold" : "normal"}; }`;
  }
}
