/** The canvas: it has the display's own pixels while it is sharp, and the panel's while it is not. */

import { compose } from "./pixels.js";
import { HEIGHT } from "./scene.js";
import { SharpPainter } from "./sharp.js";

/** @import { Drawings } from "./drawings.js" */
/** @import { Scene } from "./scene.js" */

const MOST_ROWS = 2160;

export class Screen {
  sharp = true;
  /** @type {Scene | undefined} */
  scene;
  /** @type {Promise<void> | undefined} Set while the canvas waits for a drawing. */
  painted;
  #pen;
  #painter;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Drawings} drawings
   */
  constructor(canvas, drawings) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#painter = new SharpPainter(this.#pen, drawings);
    new ResizeObserver(() => this.repaint()).observe(canvas);
    canvas.addEventListener("contextrestored", () => this.repaint());
  }

  /** @param {Scene} scene */
  show = (scene) => {
    const reshaped = scene.width !== this.scene?.width;
    this.scene = scene;
    if (reshaped) this.repaint();
    else this.#paint();
  };

  repaint() {
    const { canvas } = this.#pen;
    if (!this.scene) return;
    canvas.style.setProperty("--shape", String(this.scene.width / HEIGHT));
    const rows = this.sharp ? Math.round(canvas.getBoundingClientRect().height * devicePixelRatio) : HEIGHT;
    const height = Math.max(HEIGHT, Math.min(rows, MOST_ROWS));
    const width = Math.round((height * this.scene.width) / HEIGHT);
    // Even its own size would wipe it.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#painter.forget();
    this.#paint();
  }

  #paint() {
    if (!this.scene) return;
    if (this.sharp) this.painted = this.#painter.paint(this.scene)?.then(() => this.#paint());
    else this.#pen.putImageData(compose(this.scene), 0, 0);
  }
}
