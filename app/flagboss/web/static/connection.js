// The line to the host: joins, comes back by itself, and resends taps until they are answered.
// web/wire.py describes the messages.

import { recall, remember } from "./storage.js";

const RETRY_MS = [0, 250, 500, 1000, 2000];
const PING_MS = 5000;
/** After these the host would only turn this device away again. */
const FINAL = ["refused", "removed", "replaced", "full", "unattended"];
const DEVICE_NAMES = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** @typedef {{type: string} & Record<string, any>} Message */

export class Connection {
  /**
   * @param {() => object} sizes Gives the `viewport` and the `room`.
   * @param {(message: Message) => void} hear Is also sent {type: "offline"}.
   */
  constructor(sizes, hear) {
    this.sizes = sizes;
    this.hear = hear;
    this.key = location.hash.slice(1, 65);
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Message[]} Taps that the host has not answered, oldest first. */
    this.unanswered = [];
    this.session = "";
    this.next = 0;
    this.seated = false;
    this.turnedAway = false;
    this.failures = 0;
    this.silentPings = 0;
    this.pings = 0;
    this.pongs = 0;
    this.resizedAt = 0;
    this.tappedAt = 0;
    this.retry = 0;
    setInterval(() => this.check(), PING_MS);
    addEventListener("online", () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  open() {
    clearTimeout(this.retry);
    this.hangUp();
    this.turnedAway = false;
    this.silentPings = this.pings = this.pongs = this.resizedAt = this.tappedAt = 0;
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    const name = DEVICE_NAMES.find((each) => navigator.userAgent.includes(each)) ?? "";
    socket.onopen = () => this.send({ type: "hello", key: this.key, device: recall(`#${this.key}`), name, ...this.sizes() });
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lost();
  }

  /**
   * Sends a tap, or the whole text of a box. With no seat, nothing is sent or kept for later.
   * @param {string} tap
   */
  tap(tap, text = "") {
    if (!this.seated) return;
    const message = { type: "tap", session: this.session, n: this.next++, tap, text };
    this.unanswered.push(message);
    this.tappedAt = this.pings;
    this.send(message);
  }

  /** @param {object} sizes */
  resize(sizes) {
    this.send({ type: "resize", ...sizes });
    // A new size may change no page, so the pong is what says that the host has dealt with it.
    this.ping();
    this.resizedAt = this.pings;
  }

  ping() {
    this.pings++;
    this.send({ type: "ping" });
  }

  /** Whether the host has dealt with every tap. One that failed there gets no answer, but a later ping does. */
  get answered() {
    return this.unanswered.length === 0 || this.pongs > this.tappedAt;
  }

  /** Whether the pages on show are about to change. */
  get waiting() {
    return this.seated && (this.unanswered.length > 0 || this.pongs < this.resizedAt);
  }

  /** @param {Message} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** @param {Message} message */
  receive(message) {
    this.silentPings = 0;
    if (message.type === "welcome") {
      this.sit(message);
    } else if (message.type === "done" || message.type === "refused") {
      const place = this.unanswered.findIndex((tap) => tap.n === message.n);
      this.unanswered.splice(0, place + 1);
    } else if (message.type === "pong") {
      this.pongs++;
    } else if (message.type === "outside") {
      this.seated = false;
      this.turnedAway = FINAL.includes(message.why);
    }
    this.hear(message);
  }

  /** @param {Message} welcome */
  sit({ device, session, next }) {
    remember(`#${this.key}`, device);
    this.next = session === this.session ? Math.max(this.next, next) : next;
    this.session = session;
    this.seated = true;
    this.failures = 0;
    this.unanswered.forEach((tap) => this.send(tap));
  }

  hangUp() {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.seated = false;
  }

  lost() {
    this.hangUp();
    if (this.turnedAway) return;
    this.hear({ type: "offline" });
    this.retry = setTimeout(() => this.open(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  /** A line that Wi-Fi has dropped can look open for minutes, so two unanswered pings end it. */
  check() {
    if (!this.socket) return;
    if (this.silentPings++ >= 2) this.lost();
    else if (this.socket.readyState === WebSocket.OPEN) this.ping();
  }

  /** A phone that has slept cannot trust its line, and a new one is quicker than finding out. */
  wake() {
    if (this.turnedAway) return;
    this.failures = 0;
    this.lost();
  }
}
