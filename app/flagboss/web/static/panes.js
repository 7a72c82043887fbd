// Puts a battle's panes on the screen. page.css arranges them for each layout.

import { colour, element, part, show } from "./dom.js";
import { isBlank } from "./draw/layout.js";
import { draw, ownButton } from "./nodes.js";
import { arrange, isWide, measure } from "./screen.js";
import { revealChosenTile, showStrip } from "./strip.js";
import { isDark, switchTheme } from "./theme.js";

export { part };

/** @typedef {import("./nodes.js").Node} Node */

export class Panes {
  /** @param {() => void} resized Is called when the window or the main pane may have a new size. */
  constructor(resized) {
    /** @type {Record<string, Node>} */
    this.nodes = {};
    this.subjects = ["", "", ""];
    this.seat = "";
    this.watching = false;
    this.browsing = false;
    this.resized = resized;
    this.sizes = measure;
    arrange(false);
    addEventListener("resize", () => this.arrange());
    addEventListener("focusout", () => setTimeout(() => this.arrange()));
    new ResizeObserver(resized).observe(part("main"));
  }

  arrange() {
    arrange(this.watching && !this.browsing && isWide());
    this.showOwnButtons();
    this.resized();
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
    if (panes.roster || panes.pinned) showStrip([this.nodes.pinned, this.nodes.roster]);
    if (panes.story) part("story").scrollTop = 0;
    const [main, tray, detour] = this.subjects.map((old, index) => old !== subjects[index]);
    this.subjects = subjects;
    // On a phone the whole roster would hide the new page, or the question.
    if ((main || (tray && asked)) && document.body.matches(".handheld.browsing")) this.browse(false);
    if (main) part("main").scrollTop = 0;
    if (main) revealChosenTile();
    // The dice are at the foot of a question, however long that is.
    if (tray) part("tray").scrollTop = asked ? part("tray").scrollHeight : 0;
    if (detour) part("detour").scrollTop = 0;
    if (alarm) flash(alarm);
  }

  /** Shows or hides the whole roster, where it is not always on show. */
  browse(/** @type {boolean} */ browsing) {
    this.browsing = browsing;
    document.body.classList.toggle("browsing", browsing);
    this.arrange();
  }

  /** Draws the buttons that the host never hears of. */
  showOwnButtons() {
    const toggle = () => this.browse(!this.browsing);
    const retheme = () => {
      switchTheme();
      this.showOwnButtons();
    };
    const other = isDark() ? "Light" : "Dark";
    show(part("all"), [ownButton("Both armies", toggle, { icon: "army", under: "All", on: this.browsing })]);
    show(part("device"), [
      element("span", { class: "words small" }, `Your seat: ${this.seat}`),
      ...(this.watching && isWide() ? [ownButton("Television", toggle, { icon: "expand", under: "TV" })] : []),
      ownButton(`${other} theme`, retheme, { text: other }),
    ]);
  }
}

/** @param {string} tone */
function flash(tone) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  part("flash").style.setProperty("--tone", colour(tone));
  part("flash").animate({ opacity: [1, 0] }, 350);
}
