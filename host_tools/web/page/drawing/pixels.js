/** The panel's true pixels: the twin of `halfseek/gfx/kernels_plain.py`, which the tests hold it to. */

import * as scenes from "./scene.js";
import { CARD_PALETTE_BYTES, colourAt, HEIGHT, indexAt } from "./scene.js";

/** @import { Entry, Scene } from "./scene.js" */
/** @typedef {(column: number, row: number, under: number) => number} Shader Gives RGB565. */

const QUARTER_MASK = 0x39e7; // what is left of red, green and blue after a shift by two

/**
 * @param {Int32Array} shape
 * @param {Uint8Array} spans to be filled
 */
export function outline(shape, spans) {
  const [, width, rows] = shape;
  const view = new DataView(spans.buffer, spans.byteOffset, spans.length);
  for (let row = 0; row < rows; row++) {
    let [first, end] = [0, width];
    for (let edge = 3; edge < shape.length; edge += 3) {
      const value = shape[edge] + row * shape[edge + 2];
      const right = shape[edge + 1];
      if (right < 0) end = Math.min(end, Math.floor(value / -right) + 1);
      else if (right > 0) first = Math.max(first, -Math.floor(value / right));
      else if (value < 0) first = width;
    }
    view.setUint16(4 * row, Math.min(first, width), true);
    view.setUint16(4 * row + 2, Math.max(end, 0), true);
  }
}

/** @param {Scene} scene */
export function compose(scene) {
  const panel = new Uint16Array(scene.width * HEIGHT);
  for (const entry of scene.entries) {
    const { x, y, width, height, flags, spans } = entry;
    const [right, bottom] = flags & scenes.ON_CARD ? [scene.cardSize, scene.cardSize] : [scene.width, HEIGHT];
    const shade = shaderFor(scene, entry);
    for (let row = Math.max(-y, 0); row < Math.min(bottom - y, height); row++) {
      let [first, end] = [Math.max(-x, 0), Math.min(right - x, width)];
      if (flags & scenes.HAS_SPANS) {
        first = Math.max(first, scene.view.getUint16(spans + 4 * row, true));
        end = Math.min(end, scene.view.getUint16(spans + 4 * row + 2, true));
      }
      const start = (y + row) * scene.width + x;
      for (let column = first; column < end; column++) {
        panel[start + column] = shade(column, row, panel[start + column]);
      }
    }
  }
  return toImage(scene.width, HEIGHT, (at) => panel[at]);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(at: number) => number} colourOf gives RGB565
 * @param {(at: number) => number} quartersOf gives how much of the pixel is covered
 */
export function toImage(width, height, colourOf, quartersOf = () => 4) {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let at = 0; at < width * height; at++) {
    [data[4 * at], data[4 * at + 1], data[4 * at + 2]] = scenes.toRgb(colourOf(at));
    data[4 * at + 3] = 64 * quartersOf(at);
  }
  return image;
}

/** @type {(under: number, over: number, quarters: number) => number} */
const mix = (under, over, quarters) =>
  under + quarters * (((over >> 2) & QUARTER_MASK) - ((under >> 2) & QUARTER_MASK));

/** @type {(scene: Scene, entry: Entry) => Shader} */
function shaderFor(scene, entry) {
  const { card, cardSize } = scene;
  /** @type {(u: number, v: number) => number} */
  const onCard = (u, v) => {
    if (u < 0 || v < 0 || u >= cardSize || v >= cardSize) return entry.colour;
    const colour = colourAt(card, card[CARD_PALETTE_BYTES + v * cardSize + u]);
    return entry.flags & scenes.VEILED ? mix(colour, entry.colour, 1) : colour;
  };
  switch (entry.kind) {
    case scenes.CARD:
      return (column, row) => onCard(entry.x + column, entry.y + row);
    case scenes.MIRROR: {
      const [u, v, uStep, vStep] = scene.reflection;
      return (column, row) =>
        onCard((u + column * uStep + row * vStep) >> 15, (v + column * vStep - row * uStep) >> 15);
    }
    case scenes.SPRITE:
      return spriteShader(scene, entry);
    default:
      return () => entry.colour;
  }
}

/** @type {(scene: Scene, entry: Entry) => Shader} */
function spriteShader(scene, entry) {
  const sprite = scenes.readSprite(scene, entry);
  /** @type {Shader} */
  const upright = (u, v, under) => {
    const index = u < sprite.width && v >= 0 && v < sprite.height ? indexAt(sprite, u, v) : 0;
    const colour = colourAt(sprite.palette, index);
    return index > sprite.soft ? colour : mix(under, colour, index);
  };
  if (!(entry.flags & scenes.TURNED)) return upright;
  const map = scenes.readMap(scene, entry);
  const [uStart, vStart, uAcross, vAcross, uDown, vDown, shift, middle, stretch] = map;
  return (column, row, under) => {
    const u = (Math.abs(uStart + column * uAcross + row * uDown) >> 15) + shift;
    const v = (vStart + column * vAcross + row * vDown) >> 15;
    if (v <= middle) return upright(Math.max(u, 0), v, under);
    const hollow = u < 0 && v - stretch < middle;
    return hollow ? under : upright(Math.max(u, 0), Math.max(v - stretch, middle), under);
  };
}
