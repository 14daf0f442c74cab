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
/** @typedef {{ drawing: Drawing, sources: string[], images: HTMLImageElement[] }} Found */

const MOST_CACHED_PIXELS = 16_000_000;

/** @type {Map<HTMLImageElement, Promise<unknown>>} */
const reading = new Map();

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
  add(json) {
    /** @type {{ sources: string[], drawings: Drawing[] }} */
    const { sources, drawings } = JSON.parse(new TextDecoder().decode(json));
    const shared = { sources, images: [] };
    for (const drawing of drawings) {
      const found = { drawing, ...shared };
      this.#byChecksum.set(drawing.checksum, found);
      this.#byOutline.set(drawing.outline, found);
    }
    this.#cache.clear();
    this.blocky = [];
  }

  /**
   * A browser takes a while to read an SVG, so each is read when it is first wanted.
   * @param {Sprite | number} picture a sprite, or a card's checksum
   * @returns {Promise<unknown>[]} what must end before it can be drawn
   */
  prepare(picture) {
    const found = typeof picture === "number" ? this.#byChecksum.get(picture) : this.#find(picture);
    if (!found) return [];
    const numbers = found.drawing.layers.flatMap((layer) => ("source" in layer ? [layer.source] : []));
    for (const number of numbers) found.images[number] ??= newImage(found.sources[number]);
    return numbers.flatMap((number) => reading.get(found.images[number]) ?? []);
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
      if (found && isWhole(found)) paintDrawing(pen, found.drawing, found.images, scale);
      else this.#paintPixels(pen, toImage(size, size, colour), scale);
    });
  }

  /** @type {(sprite: Sprite, scale: number) => HTMLCanvasElement} */
  sprite(sprite, scale) {
    const { width, height, palette } = sprite;
    const { checksum } = checksumsOf(sprite);
    /** @param {number} at */
    const index = (at) => indexAt(sprite, at % width, Math.floor(at / width));
    /** @param {number} at */
    const quarters = (at) => (index(at) > sprite.soft ? 4 : index(at));
    /** @param {number} at */
    const colour = (at) => colourAt(palette, index(at));
    return this.cached(`sprite ${checksum} ${scale}`, width * scale, height * scale, (pen) => {
      const found = this.#find(sprite);
      if (found && isWhole(found)) paintDrawing(pen, found.drawing, found.images, scale);
      else this.#paintPixels(pen, toImage(width, height, colour, quarters), scale);
      if (isShadow(sprite)) tint(pen, cssColour(colourAt(palette, 1)));
    });
  }

  /**
   * A canvas that is painted the first time that its key is asked for.
   * @type {(key: string, width: number, height: number, paint: (pen: Pen) => void, opaque?: boolean) => HTMLCanvasElement}
   */
  cached(key, width, height, paint, opaque = false) {
    let canvas = this.#cache.get(key);
    this.#cache.delete(key);
    if (!canvas) {
      this.#makeRoom();
      const pen = newPen(width, height, opaque);
      paint(pen);
      canvas = pen.canvas;
    }
    this.#cache.set(key, canvas);
    return canvas;
  }

  /** @param {Sprite} sprite */
  #find(sprite) {
    const { outline, checksum } = checksumsOf(sprite);
    return isShadow(sprite) ? this.#byOutline.get(outline) : this.#byChecksum.get(checksum);
  }

  #makeRoom() {
    let pixels = 0;
    for (const [key, canvas] of [...this.#cache].reverse()) {
      pixels += canvas.width * canvas.height;
      if (pixels > MOST_CACHED_PIXELS) this.#cache.delete(key);
    }
  }

  /** @type {(pen: Pen, image: ImageData, scale: number) => void} */
  #paintPixels(pen, image, scale) {
    this.blocky.push(`${image.width}x${image.height}`);
    const small = newPen(image.width, image.height);
    small.putImageData(image, 0, 0);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(small.canvas, 0, 0, image.width * scale, image.height * scale);
  }
}

/** @param {Sprite} sprite its colour 0 is a stamp, and so is left out */
export function checksumsOf(sprite) {
  const outline = crc32(sprite.pixels, sprite.width);
  return { outline, checksum: crc32(sprite.palette.subarray(2), outline) };
}

/** @type {(sprite: Sprite) => boolean} A shadow is a picture whose colours have all been made the same. */
const isShadow = ({ palette }) => palette.subarray(2).every((byte, at) => byte === palette[2 + (at & 1)]);

/** @type {(found: Found) => boolean} An image that could not be read has no width. */
const isWhole = ({ drawing, images }) =>
  drawing.layers.every((layer) => !("source" in layer) || images[layer.source]?.naturalWidth);

/** @param {string} source SVG, or the address of a bitmap */
function newImage(source) {
  const image = new Image();
  const read = new Promise((resolve) => {
    image.onload = image.onerror = () => resolve(reading.delete(image));
  });
  reading.set(image, read);
  image.src = source.startsWith("<") ? `data:image/svg+xml,${encodeURIComponent(source)}` : source;
  return image;
}
