/** Shows figures as elements in front of the screen. To move or turn one, nothing has to be painted. */

import { showBitmap } from "./bitmaps.js";

/** @import { Figure } from "./figures.js" */

export class Overlay {
  /** @type {Layer[]} */
  #layers = [];

  /** @param {HTMLElement} element it lies on the screen's corner, and measures in the screen's pixels */
  constructor(element) {
    this.element = element;
  }

  /** @param {Figure[]} figures from back to front */
  show(figures) {
    const unused = this.#layers;
    this.#layers = figures.map((figure, depth) => {
      const source = figure.picture?.canvas;
      const at = unused.findIndex((layer) => layer.source === source);
      const layer = at < 0 ? new Layer(this.element, source) : unused.splice(at, 1)[0];
      layer.show(figure, depth);
      return layer;
    });
    for (const layer of unused) layer.remove();
  }
}

/** A figure's three parts, each inside the last. It keeps to one picture, which is slow to copy. */
class Layer {
  #limit;
  #outline;
  #picture;

  /**
   * @param {HTMLElement} parent
   * @param {HTMLCanvasElement | undefined} source
   */
  constructor(parent, source) {
    this.source = source;
    this.#limit = new Part(parent, document.createElement("div"));
    this.#outline = new Part(this.#limit.element, document.createElement("div"));
    if (!source) return;
    const canvas = document.createElement("canvas");
    showBitmap(canvas, source.width, source.height, (pen) => pen.drawImage(source, 0, 0));
    this.#picture = new Part(this.#outline.element, canvas);
  }

  /** @type {(figure: Figure, depth: number) => void} */
  show({ limit, outline, colour = "", picture }, depth) {
    this.#limit.set({ ...cutTo(limit, limit), zIndex: String(depth) });
    this.#outline.set({
      ...cutTo(outline?.width, outline?.height),
      borderRadius: `${outline?.radius ?? 0}px`,
      background: colour && `${colour} content-box`,
      // Beneath a picture, the colour stops short of the edge, or it would show there as a seam.
      padding: picture && colour ? "3px" : "",
      transform: String(outline?.place ?? ""),
    });
    if (!picture) return;
    const place = outline ? outline.place.inverse().multiplySelf(picture.place) : picture.place;
    this.#picture?.set({ transform: String(place) });
  }

  remove() {
    this.#limit.element.remove();
  }
}

/** An element that is told only the styles that have changed, since each one must be parsed. */
class Part {
  /** @type {Record<string, string>} */
  #styles = {};

  /**
   * @param {HTMLElement} parent
   * @param {HTMLElement} element
   */
  constructor(parent, element) {
    this.element = parent.appendChild(element);
  }

  /** @param {Record<string, string>} styles */
  set(styles) {
    for (const [name, value] of Object.entries(styles)) {
      if (value !== this.#styles[name]) Object.assign(this.element.style, { [name]: value });
      this.#styles[name] = value;
    }
  }
}

/** @type {(width?: number, height?: number) => Record<string, string>} */
const cutTo = (width, height) => ({
  width: `${width ?? 0}px`,
  height: `${height ?? 0}px`,
  overflow: width === undefined ? "" : "hidden",
});
