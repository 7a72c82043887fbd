// Starts the page. It holds no state of the battle: it draws what the host sends, and sends back taps.

import { Connection } from "./connection.js";
import { controlOf, element, show } from "./dom.js";
import { keepDrawings } from "./draw/art.js";
import { ownButton } from "./nodes.js";
import { Panes, part } from "./panes.js";
import { loadTheme } from "./theme.js";
import { listenForTaps } from "./touch.js";

const NOTICE_MS = 5000;
const OFFLINE = "Not connected, so taps do nothing. Trying again…";

let sentSizes = "";
let noticeTimer = 0;

/** @type {Connection} */
const connection = new Connection(sizes, hear);
/** @type {Panes} */
const panes = new Panes(() => requestAnimationFrame(sendSizes));

function sizes() {
  const now = panes.sizes();
  sentSizes = JSON.stringify(now);
  return now;
}

function sendSizes() {
  if (connection.seated && JSON.stringify(panes.sizes()) !== sentSizes) {
    connection.resize(sizes());
    showWaiting();
  }
}

/** @param {import("./connection.js").Message} message */
function hear(message) {
  switch (message.type) {
    case "welcome":
      panes.seat = message.seat;
      panes.watching = message.sides.length === 0;
      panes.arrange();
      document.title = `${message.seat} · Flagboss`;
      break;
    case "pages":
      keepDrawings(message.drawings);
      setState("seated");
      panes.update(message);
      sendSizes();
      break;
    case "outside":
      showDoor(message.why, message.message);
      break;
    case "offline":
      // Behind the door there is nothing to tap, and it says more than this would.
      if (document.body.dataset.state === "seated") setState("offline");
      break;
    default:
      if (message.message) notify(message.message);
  }
  showWaiting();
}

/** @param {"seated" | "offline" | "outside"} state */
function setState(state) {
  document.body.dataset.state = state;
  part("battle").toggleAttribute("inert", state !== "seated");
  show(part("offline"), state === "offline" ? [OFFLINE] : []);
}

function showWaiting() {
  part("battle").setAttribute("aria-busy", String(connection.waiting));
}

/**
 * Covers the battle, and says why this device has no seat.
 * @param {string} why
 * @param {string} message
 */
function showDoor(why, message) {
  const [text, act] =
    why === "unknown"
      ? ["Ask the host for a seat", () => connection.send({ type: "ask" })]
      : [why === "replaced" ? "Play here instead" : "Try again", () => connection.open()];
  const waiting = why === "asked" || why === "closed";
  const offer = !waiting && ownButton(text, act, { text, solid: true });
  show(part("why"), [element("div", { class: "column", "--gap": "20px" }, element("p", {}, message), offer)]);
  setState("outside");
}

/** @param {string} message */
function notify(message) {
  show(part("notice"), [message]);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => show(part("notice"), []), NOTICE_MS);
}

/** @param {import("./nodes.js").Leaf} leaf */
function tap(leaf) {
  show(part("notice"), []);
  if (document.activeElement instanceof HTMLElement && document.activeElement.matches(".field")) {
    document.activeElement.blur();
  }
  leaf.act?.();
  if (!leaf.tap) return;
  connection.tap(leaf.tap);
  showWaiting();
  if (leaf.kind === "Tile" && document.body.classList.contains("handheld")) panes.browse(false);
}

async function start() {
  try {
    await loadTheme();
  } catch {
    setTimeout(start, 2000);
    return;
  }
  listenForTaps(tap);
  addEventListener("input", ({ target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    const typing = controlOf(box)?.tap;
    if (typing) connection.tap(typing, box.value);
    showWaiting();
  });
  // Scanning another seat's code changes only what follows the #.
  addEventListener("hashchange", () => location.reload());
  connection.open();
}

start();
