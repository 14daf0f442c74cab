/** Paints a scene at the display's own resolution. It knows the kinds of entry, and no screen. */

import { crc32 } from "../checksum.js";
import { checksumsOf } from "./drawings.js";
import * as scenes from "./scene.js";
import { cssColour, HEIGHT, ONE } from "./scene.js";

/** @import { Drawings } from "./drawings.js" */
/** @import { Pen } from "./layers.js" */
/** @import { Entry, Scene, Sprite } from "./scene.js" */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Area In the panel's pixels. */

const VEIL = 0.25;
/** Two soft edges that meet let what is behind show through, so glass overlaps its frame by this. */
const OVERLAP_PX = 0.8;

export class SharpPainter {
  /** @type {Entry[]} */
  #shown = [];
  #card = new Uint8Array();
  #cardChecksum = 0;
  #scale = 0;

  /**
   * @param {Pen} pen
   * @param {Drawings} drawings
   */
  constructor(pen, drawings) {
    this.pen = pen;
    this.drawings = drawings;
  }

  /** The canvas has lost its picture, or there are better drawings now. */
  forget() {
    this.#shown = [];
  }

  /**
   * Paint what differs from the last scene. If a drawing is still being read, paint nothing.
   * @param {Scene} scene
   * @returns {Promise<unknown> | undefined} what to wait for, before trying again
   */
  paint(scene) {
    const { pen } = this;
    this.#scale = pen.canvas.height / HEIGHT;
    const hasCard = scene.entries.some((entry) => entry.kind === scenes.CARD || entry.kind === scenes.MIRROR);
    if (hasCard && !areSame(scene.card, this.#card)) {
      this.#card = scene.card;
      this.#cardChecksum = crc32(scene.card);
      this.forget();
    }
    const dirty = dirtBetween(this.#shown, scene.entries);
    if (!dirty) return;
    const entries = scene.entries.filter((entry) => entry.width && overlaps(areaOf(entry), dirty));
    const sprites = entries.filter((entry) => entry.kind === scenes.SPRITE);
    const pictures = [this.#cardChecksum, ...sprites.map((entry) => scenes.readSprite(scene, entry))];
    const unread = pictures.flatMap((picture) => this.drawings.prepare(picture));
    if (unread.length) return Promise.all(unread);
    this.#shown = scene.entries;
    pen.save();
    this.#clipTo(dirty);
    for (const entry of entries) {
      pen.save();
      if (entry.flags & scenes.ON_CARD) this.#clipTo([0, 0, scene.cardSize, scene.cardSize]);
      if (entry.kind === scenes.SPRITE) this.#paintSprite(scene, entry);
      else this.#paintShape(scene, entry);
      pen.restore();
    }
    pen.restore();
  }

  /** @type {(scene: Scene, entry: Entry) => void} */
  #paintShape(scene, entry) {
    const { pen } = this;
    this.#trace(scene, entry);
    pen.fillStyle = cssColour(entry.colour);
    if (entry.kind === scenes.PAINT) return pen.fill();
    const card = this.#cardFor(scene, entry);
    if (entry.flags & scenes.HAS_SPANS) pen.clip();
    if (entry.kind === scenes.MIRROR) {
      const [u, v, uStep, vStep] = scene.reflection;
      this.#lookThrough(entry, [uStep, vStep, vStep, -uStep, u, v], this.#scale);
      // Its colour goes only round the card. Beneath it, that would show as a seam along the line.
      const [near, far, reach] = [1, card.width - 2, 2 * card.width];
      for (const start of [near - reach, far]) {
        pen.fillRect(start, -reach, reach, 3 * reach);
        pen.fillRect(-reach, start, 3 * reach, reach);
      }
    }
    pen.drawImage(card, 0, 0);
  }

  /** @type {(scene: Scene, entry: Entry) => HTMLCanvasElement} It is opaque, which is quicker to copy. */
  #cardFor(scene, entry) {
    const veil = entry.flags & scenes.VEILED ? cssColour(entry.colour) : "";
    const side = scene.cardSize * this.#scale;
    /** @param {Pen} pen */
    const paint = (pen) => {
      const card = this.drawings.card(scene.card, this.#cardChecksum, scene.cardSize, this.#scale);
      pen.drawImage(card, 1, 1); // for the last row and column, which the card may only half cover
      pen.drawImage(card, 0, 0);
      Object.assign(pen, { fillStyle: veil, globalAlpha: VEIL });
      if (veil) pen.fillRect(0, 0, side, side);
    };
    return this.drawings.cached(`veiled ${this.#cardChecksum} ${side} ${veil}`, side, side, paint, true);
  }

  /** @type {(scene: Scene, entry: Entry) => void} Make the entry's outline the pen's path. */
  #trace(scene, entry) {
    const { pen } = this;
    const scale = this.#scale;
    const edges = entry.flags & scenes.HAS_SPANS ? scene.shapes.get(entry.spans)?.subarray(3) : undefined;
    pen.beginPath();
    if (edges?.some(Boolean)) {
      for (const [column, row] of corners(edges, entry.kind === scenes.PAINT ? 0 : OVERLAP_PX / scale)) {
        pen.lineTo((entry.x + column + 0.5) * scale, (entry.y + row + 0.5) * scale);
      }
      return;
    }
    const [left, top, right, bottom] = areaOf(entry).map(this.#snap);
    // A box is cut by no edge, and has its radius for a stamp.
    if (edges) pen.roundRect(left, top, right - left, bottom - top, entry.source * scale);
    else pen.rect(left, top, right - left, bottom - top);
  }

  /** @type {(scene: Scene, entry: Entry) => void} */
  #paintSprite(scene, entry) {
    const sprite = scenes.readSprite(scene, entry);
    const [left, top] = areaOf(entry).map(this.#snap);
    if (entry.flags & scenes.TURNED) this.#paintTurned(sprite, entry, scenes.readMap(scene, entry));
    else this.pen.drawImage(this.drawings.sprite(sprite, this.#scale), left, top);
  }

  /** @type {(sprite: Sprite, entry: Entry, map: number[]) => void} */
  #paintTurned(sprite, entry, [u, v, uAcross, vAcross, uDown, vDown, shift, middle, stretch]) {
    // A picture that grows is drawn at a few sizes, and not anew for each frame.
    const growth = ONE / Math.min(Math.hypot(uAcross, uDown), Math.hypot(vAcross, vDown));
    const scale = this.#scale * 2 ** Math.min(2, Math.ceil(Math.log2(growth) - 0.05));
    const key = `turned ${checksumsOf(sprite).checksum} ${scale} ${shift} ${stretch}`;
    const half = Math.ceil((sprite.width - shift) * scale);
    const whole = this.drawings.cached(key, 2 * half, (sprite.height + stretch) * scale, (pen) =>
      unfold(pen, this.drawings.sprite(sprite, scale), Math.round(middle * scale)),
    );
    this.#lookThrough(entry, [uAcross, vAcross, uDown, vDown, u, v], scale);
    this.pen.drawImage(whole, -half, 0);
  }

  /**
   * Set the pen to draw a picture as an entry shows it.
   * @param {Entry} entry
   * @param {number[]} map takes the entry's column and row to the picture's, as a matrix
   * @param {number} scale the picture's
   */
  #lookThrough(entry, map, scale) {
    const toPicture = new DOMMatrix()
      .scale(scale)
      .multiply(new DOMMatrix(map.map((word) => word / ONE)))
      .translate(-entry.x - 0.5, -entry.y - 0.5)
      .scale(1 / this.#scale);
    const { a, b, c, d, e, f } = toPicture.inverse();
    this.pen.setTransform(a, b, c, d, e, f);
    // Blending is most of a frame's work, and a dense display's pixels are too small to show it.
    this.pen.imageSmoothingEnabled = devicePixelRatio < 2;
  }

  /** @param {Area} area */
  #clipTo(area) {
    const [left, top, right, bottom] = area.map(this.#snap);
    this.pen.beginPath();
    this.pen.rect(left, top, right - left, bottom - top);
    this.pen.clip();
  }

  /** @param {number} place */
  #snap = (place) => Math.round(place * this.#scale);
}

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} It is asked every frame, so it goes by words. */
function areSame(one, other) {
  const [mine, theirs] = [one, other].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  );
  let at = 0;
  while (at < mine.length && mine[at] === theirs[at]) at++;
  return at === mine.length && at === theirs.length;
}

/** @type {(entry: Entry) => Area} */
const areaOf = ({ x, y, width, height }) => [x, y, x + width, y + height];

/** @type {(one: Area, other: Area) => boolean} */
const overlaps = (one, other) =>
  one[0] <= other[2] && other[0] <= one[2] && one[1] <= other[3] && other[1] <= one[3];

/** @type {(old: Entry[], now: Entry[]) => Area | undefined} */
function dirtBetween(old, now) {
  const gone = old.filter((entry, at) => entry.key !== now[at]?.key);
  const come = now.filter((entry, at) => entry.key !== old[at]?.key);
  const areas = [...gone, ...come].map(areaOf);
  if (!areas.length) return undefined;
  const [lefts, tops, rights, bottoms] = [0, 1, 2, 3].map((side) => areas.map((area) => area[side]));
  return [Math.min(...lefts) - 1, Math.min(...tops) - 1, Math.max(...rights) + 1, Math.max(...bottoms) + 1];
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
