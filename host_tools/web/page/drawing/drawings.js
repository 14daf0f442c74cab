/**
 * Gives each picture of the store at the display's size.
 *
 * A picture's drawing is found by the checksum of its bytes. So whatever has no drawing, such as a
 * deck that came as a pack, is simply drawn from its pixels.
 */

import { crc32 } from "../checksum.js";
import { newPen, paintDrawing, tint } from "./layers.js";
import { toImage } from "./pixels.js";
import { CARD_PALETTE_BYTES, colourAt, cssColour, indexAt } from "./scene.js";

/** @import { Drawing, Pen } from "./layers.js" */
/** @import { Sprite } from "./scene.js" */
/** @typedef {{ drawing: Drawing, images: HTMLImageElement[] }} Found */

const MOST_CACHED_PIXELS = 16_000_000;

export class Drawings {
  /** @type {string[]} The size of each picture that has been drawn from its pixels, since the last `add`. */
  blocky = [];
  /** @type {Map<number, Found>} */
  #byChecksum = new Map();
  /** @type {Map<number, Found>} By the checksum of a sprite's pixels, without its colours. */
  #byOutline = new Map();
  /** @type {Map<string, HTMLCanvasElement>} The least recently used comes first. */
  #cache = new Map();

  /** @param {Uint8Array | undefined} json */
  async add(json) {
    /** @type {{ sources: string[], drawings: Drawing[] }} */
    const { sources, drawings } = JSON.parse(new TextDecoder().decode(json));
    const images = await Promise.all(sources.map(loadImage));
    for (const drawing of drawings) {
      if (drawing.layers.some((layer) => "source" in layer && !images[layer.source].naturalWidth)) continue;
      this.#byChecksum.set(drawing.checksum, { drawing, images });
      this.#byOutline.set(drawing.outline, { drawing, images });
    }
    this.#cache.clear();
    this.blocky = [];
  }

  /**
   * @param {Uint8Array} card its palette, then its pixels
   * @param {number} checksum
   * @param {number} size
   * @param {number} scale
   */
  card(card, checksum, size, scale) {
    /** @param {number} at */
    const colour = (at) => colourAt(card, card[CARD_PALETTE_BYTES + at]);
    return this.cached(`card ${checksum} ${scale}`, size * scale, size * scale, (pen) => {
      const found = this.#byChecksum.get(checksum);
      if (found) paintDrawing(pen, found.drawing, found.images, size, size);
      else this.#paintPixels(pen, toImage(size, size, colour));
    });
  }

  /** @type {(sprite: Sprite, scale: number) => HTMLCanvasElement} */
  sprite(sprite, scale) {
    const { width, height, palette } = sprite;
    const { outline, checksum } = checksumsOf(sprite);
    /** @param {number} at */
    const index = (at) => indexAt(sprite, at % width, Math.floor(at / width));
    /** @param {number} at */
    const quarters = (at) => (index(at) > sprite.soft ? 4 : index(at));
    /** @param {number} at */
    const colour = (at) => colourAt(palette, index(at));
    return this.cached(`sprite ${checksum} ${scale}`, width * scale, height * scale, (pen) => {
      // A shadow is a picture whose colours have all been made the same.
      const isShadow = palette.subarray(2).every((byte, at) => byte === palette[2 + (at & 1)]);
      const found = isShadow ? this.#byOutline.get(outline) : this.#byChecksum.get(checksum);
      if (found) paintDrawing(pen, found.drawing, found.images, width, height);
      else this.#paintPixels(pen, toImage(width, height, colour, quarters));
      if (isShadow) tint(pen, cssColour(colourAt(palette, 1)));
    });
  }

  /**
   * A canvas that is painted the first time that its key is asked for.
   * @type {(key: string, width: number, height: number, paint: (pen: Pen) => void) => HTMLCanvasElement}
   */
  cached(key, width, height, paint) {
    let canvas = this.#cache.get(key);
    this.#cache.delete(key);
    if (!canvas) {
      this.#makeRoom();
      const pen = newPen(width, height);
      paint(pen);
      canvas = pen.canvas;
    }
    this.#cache.set(key, canvas);
    return canvas;
  }

  #makeRoom() {
    let pixels = 0;
    for (const [key, canvas] of [...this.#cache].reverse()) {
      pixels += canvas.width * canvas.height;
      if (pixels > MOST_CACHED_PIXELS) this.#cache.delete(key);
    }
  }

  /** @type {(pen: Pen, image: ImageData) => void} */
  #paintPixels(pen, image) {
    this.blocky.push(`${image.width}x${image.height}`);
    const small = newPen(image.width, image.height);
    small.putImageData(image, 0, 0);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(small.canvas, 0, 0, pen.canvas.width, pen.canvas.height);
  }
}

/** @param {Sprite} sprite its colour 0 is a stamp, and so is left out */
export function checksumsOf(sprite) {
  const outline = crc32(sprite.pixels, sprite.width);
  return { outline, checksum: crc32(sprite.palette.subarray(2), outline) };
}

/**
 * @param {string} source SVG, or the address of a bitmap
 * @returns {Promise<HTMLImageElement>} which has no width if it could not be read
 */
function loadImage(source) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = image.onerror = () => resolve(image);
    image.src = source.startsWith("<") ? `data:image/svg+xml,${encodeURIComponent(source)}` : source;
  });
}
