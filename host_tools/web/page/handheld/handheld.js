/** The running game: it switches the firmware on, gives it 60 ticks a second, and keeps its saves. */

import { download } from "../download.js";
import * as storage from "../storage.js";
import { AT_REST, BUSY, DECK_PACK, LINKED } from "./firmware.js";

/** @import { Site } from "../download.js" */
/** @import { Firmware } from "./firmware.js" */

/**
 * @typedef {object} Surroundings
 * @property {() => number} keys
 * @property {() => number} bestWidth the panel that suits the window now
 * @property {() => object} wishes the rest of what `start` in `handheld.py` takes
 * @property {(news: number) => void} onNews given what the last tick answered, when that changes
 * @property {(word: string, error?: unknown) => void} onTrouble
 */

export const NARROW = 240;
export const WIDE = 320;

const SAVES_FOLDER = "halfseek-saves";
const TICK_MS = 1000 / 60;
const EARLY_MS = 2; // a frame that comes this much too soon still gets its tick
const MOST_TICKS_AT_ONCE = 4;
const SAVE_TICKS = 60;

export class Handheld {
  width = 0;
  ticks = 0;
  #news = 0;
  #dueMs = 0;
  #savedTick = 0;
  #running = false;
  #restarting = false;
  /** Whether another tab saved while this one was hidden. */
  #outdated = false;
  /** @type {Map<string, string>} The saves as we last read or wrote them. */
  #kept = new Map();
  /** @type {number | undefined} The best width when the present one was chosen. */
  #suited;
  #metronome = new Worker(new URL("metronome.js", import.meta.url));

  /**
   * @param {Firmware} firmware
   * @param {(width: number) => Promise<Uint8Array>} deckFor
   * @param {Surroundings} around
   */
  constructor(firmware, deckFor, around) {
    this.firmware = firmware;
    this.deckFor = deckFor;
    this.around = around;
    this.#metronome.onmessage = () => this.#advance(performance.now());
    document.addEventListener("visibilitychange", () => this.#mindHidden());
    addEventListener("pagehide", () => this.save());
  }

  async switchOn() {
    const best = this.around.bestWidth();
    this.#start(best, await this.deckFor(best));
    this.firmware.show();
  }

  run() {
    this.#running = true;
    /** @param {number} nowMs */
    const frame = (nowMs) => {
      if (!this.#running) return;
      requestAnimationFrame(frame);
      this.#advance(nowMs);
      this.#guarded(this.firmware.show);
    };
    requestAnimationFrame(frame);
  }

  stop() {
    this.#running = false;
  }

  save() {
    if (!this.#running) return;
    this.#savedTick = this.ticks;
    this.#guarded(this.firmware.save);
    for (const [name, bytes] of this.firmware.readFolder(SAVES_FOLDER)) {
      const text = storage.toBase64(bytes);
      if (!storage.isSave(name) || text === this.#kept.get(name)) continue;
      this.#kept.set(name, text);
      if (!storage.rememberSave(name, text)) this.around.onTrouble("storage-refused");
    }
  }

  /** @type {(best: number, deck: Uint8Array) => void} */
  #start(best, deck) {
    const { firmware } = this;
    for (const [name, text] of storage.recallSaves()) {
      this.#kept.set(name, text);
      firmware.write(`${SAVES_FOLDER}/${name}`, storage.fromBase64(text));
    }
    firmware.write(DECK_PACK, deck);
    this.#outdated = false;
    this.#suited = best;
    // A pack may have the large cards alone.
    this.width = firmware.card_size_for(best) ? best : WIDE;
    firmware.start(JSON.stringify({ ...this.around.wishes(), width: this.width }));
  }

  /** @param {number} nowMs */
  #advance(nowMs) {
    this.#dueMs = Math.max(this.#dueMs, nowMs - (MOST_TICKS_AT_ONCE - 1) * TICK_MS);
    while (this.#running && this.#dueMs <= nowMs + EARLY_MS) {
      this.#dueMs += TICK_MS;
      this.#guarded(this.#tick);
    }
  }

  #tick = () => {
    const news = this.firmware.tick(this.around.keys());
    if (news !== this.#news) {
      this.#news = news;
      this.around.onNews(news);
      if (document.hidden) this.#mindHidden();
    }
    // Saving takes a good part of a frame, so it waits for the finger to lift.
    if (++this.ticks >= this.#savedTick + SAVE_TICKS && !(news & BUSY)) this.save();
    if (!(news & AT_REST) || this.#restarting) return;
    if (this.#outdated || this.around.bestWidth() !== this.#suited) this.#restart();
  };

  /** A screen is laid out once, so a page that has been turned waits for a menu, where nothing is lost. */
  async #restart() {
    this.#restarting = true;
    const best = this.around.bestWidth();
    const deck = await this.deckFor(best).catch(() => undefined);
    if (!deck) this.#suited = best;
    else if (this.#news & AT_REST) {
      this.save();
      this.#guarded(() => this.#start(best, deck));
    }
    this.#restarting = false;
  }

  /** A hidden page gets no animation frames, and so sleeps, unless others are playing with it. */
  #mindHidden() {
    this.#metronome.postMessage(document.hidden && Boolean(this.#news & LINKED));
    this.save();
    if (document.hidden) return;
    this.#outdated = [...storage.recallSaves()].some(([name, text]) => text !== this.#kept.get(name));
  }

  /** @param {() => void} call */
  #guarded(call) {
    try {
      call();
    } catch (error) {
      this.stop();
      this.around.onTrouble("crashed", error);
    }
  }
}

/**
 * Gives the pack for a panel: the one that a grown-up opened, or else the site's.
 * @param {Promise<Site>} site
 */
export function deckSource(site) {
  const opened = storage.recallDeck();
  /** @type {Map<string, Uint8Array>} */
  const downloaded = new Map();
  /** @param {number} width */
  return async (width) => {
    const { decks } = await site;
    const path = decks[width] ?? Object.values(decks)[0];
    const bytes =
      (await opened)?.bytes ??
      downloaded.get(path) ??
      new Uint8Array(await (await download(path)).arrayBuffer());
    downloaded.set(path, bytes);
    return bytes;
  };
}
