/** A scene as the firmware describes it. `halfseek/gfx/renderer.py` gives the meaning of each number. */

export const HEIGHT = 240;

// An entry's kind is one of these four, and its flags are any of those after them.
export const PAINT = 0;
export const CARD = 1;
export const SPRITE = 2;
export const MIRROR = 3;
export const HAS_SPANS = 4;
export const ON_CARD = 8;
export const VEILED = 16;
export const TURNED = 32;

/** The unit of a coordinate in a reflection, a map or a shape. */
export const ONE = 1 << 15;
export const CARD_PALETTE_BYTES = 512;

const SIZES_BYTES = 12;
const ENTRY_BYTES = 16;
const MAP_WORDS = 9;
const SPRITE_HEADER_BYTES = 4;
const SPRITE_PALETTE_BYTES = 32;

/**
 * An entry's `colour` is RGB565, its `sprite` and `spans` are places in memory, and its `key` differs if
 * anything does.
 * @typedef {ReturnType<typeof readEntry>} Entry
 * @typedef {ReturnType<typeof readScene>} Scene
 * @typedef {ReturnType<typeof readSprite>} Sprite
 */

/**
 * @param {Uint8Array<ArrayBuffer>} list as `Panel.show` writes it: three sizes, the window and the entries
 * @param {Uint8Array<ArrayBuffer>} memory
 * @param {Map<number, Int32Array>} shapes what each run of spans was cut from, by its place
 */
export function readScene(list, memory, shapes) {
  const [width, windowBytes, entriesBytes] = new Uint32Array(list.buffer, 0, 3);
  const [cardAt, cardSize, ...reflection] = new Int32Array(list.buffer, SIZES_BYTES, 11).subarray(5);
  const entries = [];
  for (let at = 0; at < entriesBytes; at += ENTRY_BYTES) {
    entries.push(readEntry(new Uint16Array(list.buffer, SIZES_BYTES + windowBytes + at, ENTRY_BYTES / 2)));
  }
  const card = memory.subarray(cardAt, cardAt + CARD_PALETTE_BYTES + cardSize * cardSize);
  return { width, entries, memory, view: new DataView(memory.buffer), shapes, card, cardSize, reflection };
}

/** @param {Uint16Array} words */
function readEntry(words) {
  const [x, y, width, height, flags, swapped, source, spans] = words;
  return {
    x: (x << 16) >> 16,
    y: (y << 16) >> 16,
    width,
    height,
    kind: flags & 3,
    flags,
    colour: (swapped >> 8) | ((swapped & 255) << 8),
    source,
    sprite: 2 * source - SPRITE_HEADER_BYTES,
    spans: 2 * spans,
    key: words.join(),
  };
}

/**
 * @param {Scene} scene
 * @param {Entry} entry
 */
export function readSprite(scene, entry) {
  const bytes = scene.memory.subarray(entry.sprite);
  const [width, height, soft] = [bytes[0] | (bytes[1] << 8), bytes[2], bytes[3]];
  const rowBytes = (width + 1) >> 1;
  const start = SPRITE_HEADER_BYTES + SPRITE_PALETTE_BYTES;
  const palette = bytes.subarray(SPRITE_HEADER_BYTES, start);
  return { width, height, soft, rowBytes, palette, pixels: bytes.subarray(start, start + rowBytes * height) };
}

/** @type {(sprite: Sprite, column: number, row: number) => number} */
export function indexAt(sprite, column, row) {
  const pair = sprite.pixels[row * sprite.rowBytes + (column >> 1)];
  return column & 1 ? pair & 15 : pair >> 4;
}

/** @type {(palette: Uint8Array, index: number) => number} */
export const colourAt = (palette, index) => (palette[2 * index] << 8) | palette[2 * index + 1];

/** @type {(scene: Scene, entry: Entry) => number[]} A turned sprite's map. */
export function readMap(scene, entry) {
  const start = entry.spans - 4 * MAP_WORDS;
  return Array.from({ length: MAP_WORDS }, (_, word) => scene.view.getInt32(start + 4 * word, true));
}

/** @param {number} colour RGB565 */
export function toRgb(colour) {
  const [red, green, blue] = [colour >> 11, (colour >> 5) & 63, colour & 31];
  return [(red << 3) | (red >> 2), (green << 2) | (green >> 4), (blue << 3) | (blue >> 2)];
}

/** @param {number} colour RGB565 */
export const cssColour = (colour) => `rgb(${toRgb(colour)})`;
