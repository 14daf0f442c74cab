/**
 * The screen: it has the display's own pixels while it is sharp, and the panel's while it is not.
 *
 * What is still is painted on its canvas, and what moves in front of that goes to the overlay.
 */

import { showBitmap } from "./bitmaps.js";
import { Figures } from "./figures.js";
import { Overlay } from "./overlay.js";
import { compose } from "./pixels.js";
import { HEIGHT } from "./scene.js";
import { paintFigure } from "./sharp.js";

/** @import { Drawings } from "./drawings.js" */
/** @import { Entry, Scene } from "./scene.js" */

const MOST_ROWS = 2160;
// Layers are slow to make, so more than a few are made only for something that has moved before.
const FEW_LAYERS = 12;
const MOST_LAYERS = 32;

export class Screen {
  sharp = true;
  /** @type {Scene | undefined} */
  scene;
  /** @type {Promise<void> | undefined} Set while the screen waits for a drawing. */
  painted;
  #canvas;
  #overlay;
  #figures;
  /** @type {Entry[]} */
  #shown = [];
  /** How many of those, from the back, are on the canvas. */
  #stillCount = 0;
  /** Where the last change began that had too much in front of it for the overlay. */
  #refused = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} overlay
   * @param {Drawings} drawings
   */
  constructor(canvas, overlay, drawings) {
    this.#canvas = canvas;
    this.#overlay = new Overlay(overlay);
    this.#figures = new Figures(drawings);
    new ResizeObserver(() => this.repaint()).observe(canvas);
    // A phone may take a hidden page's bitmaps away.
    document.addEventListener("visibilitychange", () => document.hidden || this.repaint());
  }

  /** @param {Scene} scene */
  show = (scene) => {
    const reshaped = scene.width !== this.scene?.width;
    this.scene = scene;
    if (reshaped) this.repaint();
    else this.#paint();
  };

  /** Paint it all on the canvas, at the size that it has now. */
  repaint() {
    if (!this.scene) return;
    this.#canvas.parentElement?.style.setProperty("--shape", String(this.scene.width / HEIGHT));
    const { height } = this.#canvas.getBoundingClientRect();
    const rows = Math.max(HEIGHT, Math.min(Math.round(height * devicePixelRatio), MOST_ROWS));
    this.#figures.scale = rows / HEIGHT;
    this.#overlay.element.style.scale = String(height / rows);
    this.#shown = [];
    this.#paint();
  }

  #paint() {
    const { scene } = this;
    if (!scene) return;
    if (this.sharp) {
      this.painted = this.#paintSharp(scene)?.then(() => this.#paint());
      return;
    }
    showBitmap(this.#canvas, scene.width, HEIGHT, (pen) => pen.putImageData(compose(scene), 0, 0));
    this.#overlay.show([]);
  }

  /**
   * If a drawing is still being read, this paints nothing.
   * @param {Scene} scene
   * @returns {Promise<unknown> | undefined} what to wait for, before trying again
   */
  #paintSharp(scene) {
    const figures = this.#figures;
    const { entries } = scene;
    if (figures.noteCard(scene)) this.#shown = [];
    const unchanged = countAlike(entries, this.#shown);
    if (unchanged === entries.length && unchanged === this.#shown.length) return;
    const stillCount = this.#countStill(unchanged, entries.length);
    const canvasIsRight = stillCount === this.#stillCount && stillCount <= unchanged;
    const still = canvasIsRight ? [] : entries.slice(0, stillCount).filter((entry) => entry.width);
    const moving = entries.slice(stillCount).filter((entry) => entry.width);
    const unread = figures.prepare(scene, [...still, ...moving]);
    if (unread.length) return Promise.all(unread);

    this.#shown = entries;
    this.#stillCount = stillCount;
    this.#overlay.show(moving.map((entry) => figures.of(scene, entry)));
    if (canvasIsRight) return;
    const [width, height] = [scene.width, HEIGHT].map((side) => Math.round(side * figures.scale));
    showBitmap(this.#canvas, width, height, (pen) => {
      for (const entry of still) paintFigure(pen, figures.of(scene, entry));
    });
  }

  /**
   * How many entries belong on the canvas. The first that has changed, and all in front of it, are moving.
   * @type {(unchanged: number, all: number) => number}
   */
  #countStill(unchanged, all) {
    // What has stopped stays in the overlay, for it is likely to move again.
    const kept = this.#stillCount;
    if (kept && kept <= unchanged && all - kept <= MOST_LAYERS) return kept;
    if (unchanged && all - unchanged <= (unchanged === this.#refused ? MOST_LAYERS : FEW_LAYERS))
      return unchanged;
    this.#refused = unchanged;
    return all;
  }
}

/** @type {(now: Entry[], old: Entry[]) => number} How many are the same, from the back. */
function countAlike(now, old) {
  const first = now.findIndex((entry, at) => entry.key !== old[at]?.key);
  return first < 0 ? now.length : first;
}
