/** Carries the firmware's frames: through the server's relay if it has one, or else between tabs. */

import { recall, remember } from "../storage.js";

const LONGEST_FRAME = 250;
const MOST_WAITING = 32;
const RETRY_MS = 1000;
const SILENCE_MS = 5000; // the relay speaks every second, so this is a connection that has died unnoticed
const ROLL_CALL_MS = 200;

export class Link {
  /** @type {Uint8Array[]} */
  inbox = [];
  #tabs = new BroadcastChannel("halfseek-frames");
  /** @type {WebSocket | undefined} */
  #socket;
  #heardMs = 0;

  constructor() {
    this.#tabs.onmessage = (event) => this.#hear(event.data);
  }

  /** Join the relay, and join it again whenever the connection is lost. */
  useRelay() {
    const check = () => {
      const silent = performance.now() - this.#heardMs > SILENCE_MS;
      if (!this.#socket || this.#socket.readyState === WebSocket.CLOSED || silent) this.#connect();
    };
    check();
    setInterval(check, RETRY_MS);
  }

  /** @param {Uint8Array<ArrayBuffer>} frame */
  send = (frame) => {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) this.#tabs.postMessage(frame.buffer);
    // A frame that has waited is of no use: whatever matters is said again.
    else if (socket.bufferedAmount < MOST_WAITING * LONGEST_FRAME) socket.send(frame);
  };

  #connect() {
    this.#socket?.close();
    this.#heardMs = performance.now();
    const socket = new WebSocket(new URL("relay", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onmessage = (event) => {
      this.#heardMs = performance.now();
      this.#hear(event.data);
    };
    this.#socket = socket;
  }

  /** @param {ArrayBuffer} data */
  #hear(data) {
    if (!(data.byteLength > 0 && data.byteLength <= LONGEST_FRAME)) return;
    if (this.inbox.push(new Uint8Array(data)) > MOST_WAITING) this.inbox.shift();
  }
}

/**
 * The number that names this handheld on the link. It is kept, so that a page that is opened again
 * gets its seat back, unless another tab answers to it.
 */
export async function chooseSenderId() {
  const fresh = () => crypto.getRandomValues(new Uint32Array(1))[0];
  let id = Number(recall("sender", "sessionStorage") ?? recall("sender")) >>> 0 || fresh();
  if (!recall("sender")) remember("sender", String(id));
  remember("sender", String(id), "sessionStorage");
  let inUse = false;
  const question = fresh();
  const roll = new BroadcastChannel("halfseek-roll-call");
  roll.onmessage = ({ data }) => {
    if (data.id === id) roll.postMessage({ answer: data.question });
    if (data.answer !== question) return;
    id = fresh();
    // A busy or frozen tab answers late, when the firmware has been given the number already.
    if (remember("sender", String(id), "sessionStorage") && inUse) location.reload();
  };
  roll.postMessage({ id, question });
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
  inUse = true;
  return id;
}
