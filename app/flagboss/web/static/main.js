// Starts the page. It holds no state of the battle: it draws what the host sends, and sends back taps.

import { Connection } from "./connection.js";
import { controlOf, element, show } from "./dom.js";
import { keepDrawings } from "./draw/art.js";
import { ownButton } from "./nodes.js";
import { Panes, part } from "./panes.js";
import { loadTheme } from "./theme.js";
import { listenForTaps } from "./touch.js";

const NOTICE_MS = 5000;
/** A window that is being dragged to a new size would otherwise go over the host's limit of messages. */
const RESIZE_MS = 100;
const OFFLINE = "Not connected, so taps do nothing. Trying again…";

let sentSizes = "";
let resizeTimer = 0;
let noticeTimer = 0;
/** @type {(() => import("./nodes.js").Leaf | undefined)[]} Taps that wait for the pages of the one before. */
let held = [];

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
  if (isResized() && !resizeTimer) {
    connection.resize(sizes());
    resizeTimer = setTimeout(() => {
      resizeTimer = 0;
      sendSizes();
    }, RESIZE_MS);
  }
  showWaiting();
}

const isResized = () => connection.seated && JSON.stringify(panes.sizes()) !== sentSizes;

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
  if (!connection.seated) held = [];
  sendHeld();
  showWaiting();
}

/** @param {"seated" | "offline" | "outside"} state */
function setState(state) {
  document.body.dataset.state = state;
  part("battle").toggleAttribute("inert", state !== "seated");
  show(part("offline"), state === "offline" ? [OFFLINE] : []);
}

function showWaiting() {
  part("battle").setAttribute("aria-busy", String(connection.waiting || (resizeTimer > 0 && isResized())));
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

/**
 * A quick second tap, on Undo or a digit, means what its button will mean once the first has been answered.
 * @param {() => import("./nodes.js").Leaf | undefined} find
 */
function tapped(find) {
  const leaf = find();
  if (leaf?.act) tap(leaf);
  else held.push(find);
  sendHeld();
}

function sendHeld() {
  while (held.length && connection.answered) {
    const leaf = held.shift()?.();
    if (leaf) tap(leaf);
  }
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
  listenForTaps(tapped);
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
