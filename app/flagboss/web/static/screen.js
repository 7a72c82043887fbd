// Chooses the layout for this screen, and measures the room that it leaves for the host's pages.

import { part } from "./dom.js";

/** A television is laid out at this size, or larger one way, and then magnified. */
const TELEVISION = { width: 1120, height: 630 };
const LARGEST_TEXT = 1.3;

/** @param {number} length */
const pixels = (length) => Math.min(Math.max(Math.floor(length), 100), 10000);

/** The device's text size, as a multiple of its usual one. page.css gives it to the root element. */
function textScale() {
  const root = getComputedStyle(document.documentElement);
  const scale = parseFloat(root.fontSize) / parseFloat(root.getPropertyValue("--usual-text"));
  return Math.round(Math.min(Math.max(scale, 1), LARGEST_TEXT) * 20) / 20;
}

/** The sizes are those at which views/battle/frame.py changes its own layout. */
function layoutToPlay() {
  const [width, height] = [innerWidth, innerHeight];
  if (width <= height) return width < 600 ? "phone" : "upright";
  if (height < 480) return "sideways";
  return width < 1150 || height < 420 + 250 * textScale() ? "low" : "roomy";
}

export const isWide = () => ["low", "roomy"].includes(layoutToPlay());

/** @param {boolean} televised */
export function arrange(televised) {
  // A keyboard that opens must not turn an upright phone into one on its side.
  if (document.activeElement?.matches(".field")) return;
  const { body } = document;
  const layout = televised ? "television" : layoutToPlay();
  body.dataset.layout = layout;
  body.classList.toggle("handheld", layout === "phone" || layout === "sideways");
  body.style.setProperty("--device-text", String(televised ? 1 : textScale()));
  body.style.setProperty("--zoom", String(Math.min(innerWidth / TELEVISION.width, innerHeight / TELEVISION.height)));
}

/** The window, and the room in the main pane while the tray is at its usual height. */
export function measure() {
  const [main, tray] = [part("main"), part("tray")];
  const margins = 2 * parseFloat(getComputedStyle(main).paddingLeft);
  const usual = parseFloat(getComputedStyle(tray).minHeight);
  const covered = usual ? Math.max(tray.offsetHeight - usual, 0) : 0;
  const text_scale = Number(document.body.style.getPropertyValue("--device-text"));
  return {
    viewport: { width: pixels(innerWidth), height: pixels(innerHeight), text_scale },
    room: { width: pixels(main.clientWidth - margins), height: pixels(main.clientHeight + covered - margins), text_scale },
    television: document.body.dataset.layout === "television",
  };
}
