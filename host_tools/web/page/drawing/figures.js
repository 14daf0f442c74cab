/** Turns a scene's entries into figures, at the display's own resolution. It knows their kinds, and no screen. */

import { crc32 } from "../checksum.js";
import { checksumsOf } from "./drawings.js";
import * as scenes from "./scene.js";
import { cssColour, ONE } from "./scene.js";

/** @import { Drawings } from "./drawings.js" */
/** @import { Pen } from "./layers.js" */
/** @import { Entry, Scene, Sprite } from "./scene.js" */

/**
 * What an entry looks like, in the display's pixels. Each `place` takes a thing from the panel's corner
 * to where it is shown.
 * @typedef {object} Figure
 * @property {number} [limit] nothing of it shows further than this from the corner, across or down
 * @property {Outline} [outline] nor outside this
 * @property {string} [colour] fills the outline, wherever the picture does not
 * @property {Picture} [picture]
 */
/** @typedef {{ width: number, height: number, radius: number, place: DOMMatrix }} Outline */
/** @typedef {{ canvas: HTMLCanvasElement, place: DOMMatrix }} Picture */

const VEIL = 0.25;
/** Two soft edges that meet let what is behind show through, so glass overlaps its frame by this. */
const OVERLAP_PX = 0.8;

export class Figures {
  /** The display's pixels to one of the panel's. */
  scale = 1;
  #card = new Uint8Array();
  #cardChecksum = 0;
  #drawings;

  /** @param {Drawings} drawings */
  constructor(drawings) {
    this.#drawings = drawings;
  }

  /** @type {(scene: Scene) => boolean} Call it for each scene. It says whether the card is a new one. */
  noteCard(scene) {
    const hasCard = scene.entries.some((entry) => entry.kind === scenes.CARD || entry.kind === scenes.MIRROR);
    if (!hasCard || areSame(scene.card, this.#card)) return false;
    this.#card = scene.card.slice();
    this.#cardChecksum = crc32(scene.card);
    return true;
  }

  /** @type {(scene: Scene, entries: Entry[]) => Promise<unknown>[]} What must end before they have figures. */
  prepare(scene, entries) {
    const sprites = entries.filter((entry) => entry.kind === scenes.SPRITE);
    const pictures = [this.#cardChecksum, ...sprites.map((entry) => scenes.readSprite(scene, entry))];
    return pictures.flatMap((picture) => this.#drawings.prepare(picture));
  }

  /** @type {(scene: Scene, entry: Entry) => Figure} */
  of(scene, entry) {
    const limit = entry.flags & scenes.ON_CARD ? this.#snap(scene.cardSize) : undefined;
    if (entry.kind === scenes.SPRITE) return { limit, picture: this.#sprite(scene, entry) };
    const outline = this.#outline(scene, entry);
    const colour = cssColour(entry.colour);
    if (entry.kind === scenes.PAINT) return { limit, outline, colour };
    const canvas = this.#cardFor(scene, entry);
    if (entry.kind === scenes.CARD) return { limit, outline, picture: { canvas, place: new DOMMatrix() } };
    const [u, v, uStep, vStep] = scene.reflection;
    const place = this.#lookThrough(entry, [uStep, vStep, vStep, -uStep, u, v], this.scale);
    return { limit, outline, colour, picture: { canvas, place } };
  }

  /** @type {(scene: Scene, entry: Entry) => HTMLCanvasElement} It is opaque, which is quicker to copy. */
  #cardFor(scene, entry) {
    const veil = entry.flags & scenes.VEILED ? cssColour(entry.colour) : "";
    const side = scene.cardSize * this.scale;
    /** @param {Pen} pen */
    const paint = (pen) => {
      const card = this.#drawings.card(scene.card, this.#cardChecksum, scene.cardSize, this.scale);
      pen.drawImage(card, 1, 1); // for the last row and column, which the card may only half cover
      pen.drawImage(card, 0, 0);
      Object.assign(pen, { fillStyle: veil, globalAlpha: VEIL });
      if (veil) pen.fillRect(0, 0, side, side);
    };
    return this.#drawings.cached(`veiled ${this.#cardChecksum} ${side} ${veil}`, side, side, paint, true);
  }

  /** @type {(scene: Scene, entry: Entry) => Outline} */
  #outline(scene, entry) {
    const edges = entry.flags & scenes.HAS_SPANS ? scene.shapes.get(entry.spans)?.subarray(3) : undefined;
    if (edges?.some(Boolean)) return this.#slab(entry, edges);
    const { x, y, width, height } = entry;
    const [left, top, right, bottom] = [x, y, x + width, y + height].map(this.#snap);
    // A box is cut by no edge, and has its radius for a stamp.
    const radius = edges ? entry.source * this.scale : 0;
    return { width: right - left, height: bottom - top, radius, place: movedTo(left, top) };
  }

  /** @type {(entry: Entry, edges: Int32Array) => Outline} */
  #slab(entry, edges) {
    const { scale } = this;
    const [[x, y], next, , last] = corners(edges, entry.kind === scenes.PAINT ? 0 : OVERLAP_PX / scale);
    const [across, down] = [next, last].map(([column, row]) => [(column - x) * scale, (row - y) * scale]);
    // Whole numbers stay the same while it turns, which spares the overlay a new layout.
    const [width, height] = [across, down].map((side) => Math.max(1, Math.round(Math.hypot(...side))));
    const steps = [...across.map((part) => part / width), ...down.map((part) => part / height)];
    const place = new DOMMatrix([...steps, (entry.x + x + 0.5) * scale, (entry.y + y + 0.5) * scale]);
    return { width, height, radius: 0, place };
  }

  /** @type {(scene: Scene, entry: Entry) => Picture} */
  #sprite(scene, entry) {
    const sprite = scenes.readSprite(scene, entry);
    if (entry.flags & scenes.TURNED) return this.#turned(sprite, entry, scenes.readMap(scene, entry));
    const place = movedTo(this.#snap(entry.x), this.#snap(entry.y));
    return { canvas: this.#drawings.sprite(sprite, this.scale), place };
  }

  /** @type {(sprite: Sprite, entry: Entry, map: number[]) => Picture} */
  #turned(sprite, entry, [u, v, uAcross, vAcross, uDown, vDown, shift, middle, stretch]) {
    // A picture that grows is drawn at a few sizes, and not anew for each frame.
    const growth = ONE / Math.min(Math.hypot(uAcross, uDown), Math.hypot(vAcross, vDown));
    const scale = this.scale * 2 ** Math.min(2, Math.ceil(Math.log2(growth) - 0.05));
    const key = `turned ${checksumsOf(sprite).checksum} ${scale} ${shift} ${stretch}`;
    const half = Math.ceil((sprite.width - shift) * scale);
    const canvas = this.#drawings.cached(key, 2 * half, (sprite.height + stretch) * scale, (pen) =>
      unfold(pen, this.#drawings.sprite(sprite, scale), Math.round(middle * scale)),
    );
    const place = this.#lookThrough(entry, [uAcross, vAcross, uDown, vDown, u, v], scale);
    return { canvas, place: place.translateSelf(-half, 0) };
  }

  /**
   * The place of a picture, as an entry shows it.
   * @param {Entry} entry
   * @param {number[]} map takes the entry's column and row to the picture's, as a matrix
   * @param {number} scale the picture's
   */
  #lookThrough(entry, map, scale) {
    return new DOMMatrix(map.map((word) => (word * scale) / ONE))
      .translateSelf(-entry.x - 0.5, -entry.y - 0.5)
      .scaleSelf(1 / this.scale)
      .invertSelf();
  }

  /** @param {number} place */
  #snap = (place) => Math.round(place * this.scale);
}

/** @type {(x: number, y: number) => DOMMatrix} */
const movedTo = (x, y) => new DOMMatrix([1, 0, 0, 1, x, y]);

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} It is asked every frame, so it goes by words. */
function areSame(one, other) {
  const [mine, theirs] = [one, other].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  );
  let at = 0;
  while (at < mine.length && mine[at] === theirs[at]) at++;
  return at === mine.length && at === theirs.length;
}

/**
 * A slab's corners, as columns and rows. Its edges come in two opposite pairs.
 * @param {Int32Array} edges
 * @param {number} outwards how far to move each edge
 */
function corners(edges, outwards) {
  const lines = [0, 6, 3, 9].map((at) => [edges[at] + outwards * ONE, edges[at + 1], edges[at + 2]]);
  return lines.map(([value, across, down], at) => {
    const [nextValue, nextAcross, nextDown] = lines[(at + 1) % lines.length];
    const turn = across * nextDown - down * nextAcross;
    return [(down * nextValue - value * nextDown) / turn, (value * nextAcross - across * nextValue) / turn];
  });
}

/**
 * Fill the pen's canvas with a picture on the right and its reflection on the left. Where the canvas
 * is the larger, the picture's first column and its middle row are stretched.
 * @type {(pen: Pen, picture: HTMLCanvasElement, middle: number) => void}
 */
function unfold(pen, picture, middle) {
  const { height } = pen.canvas;
  const half = pen.canvas.width / 2;
  const [wider, taller] = [half - picture.width, height - picture.height];
  const rest = picture.height - middle + Math.min(taller, 0);
  // A band is its start and length in the picture, and then on the canvas.
  const outer = [
    Math.max(-wider, 0),
    half - Math.max(wider, 0),
    Math.max(wider, 0),
    half - Math.max(wider, 0),
  ];
  const inner = [0, 1, 0, wider];
  const top = [0, middle, 0, middle];
  const side = [middle, 1, middle, taller];
  const bottom = [picture.height - rest, rest, height - rest, rest];
  const columns = [outer, outer, outer, inner, inner];
  pen.imageSmoothingEnabled = false;
  for (const facing of [1, -1]) {
    pen.setTransform(facing, 0, 0, 1, half, 0);
    for (const [piece, [fromY, rows, toY, toRows]] of [top, side, bottom, top, bottom].entries()) {
      const [fromX, width, toX, toWidth] = columns[piece];
      if (toWidth > 0 && toRows > 0)
        pen.drawImage(picture, fromX, fromY, width, rows, toX, toY, toWidth, toRows);
    }
  }
}
