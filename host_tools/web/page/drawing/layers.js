/** Paints one drawing, which is layers of three kinds. `host_tools/web/drawings/` writes them. */

/**
 * Lengths are in the panel's pixels, and `source` is the number of an image.
 * @typedef {{ source: number, box: [number, number, number, number] }} Picture
 * @typedef {{ source: number, x: number, y: number, angle: number, flip: boolean }} Pose
 * @typedef {Pose & { length: number, depth: number, beyond: number }} Half
 * @typedef {{ text: string, size: number, weight: number, colour: number[] }} Words
 * @typedef {Words & { left: number, width: number, baseline: number, flip: boolean }} Line
 * @typedef {{ layers: (Picture | Half | Line)[], rim: number, checksum: number, outline: number }} Drawing
 * @typedef {CanvasRenderingContext2D} Pen
 */

const FONT = "Nunito";
const RIM_STEPS = 24;

/** @param {Uint8Array<ArrayBuffer> | undefined} file the game's typeface, in every weight */
export async function addFont(file) {
  document.fonts.add(await new FontFace(FONT, file ?? "", { weight: "200 1000" }).load());
}

/** @type {(width: number, height: number, opaque?: boolean) => Pen} */
export function newPen(width, height, opaque = false) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return /** @type {Pen} */ (canvas.getContext("2d", { alpha: !opaque }));
}

/** @type {(pen: Pen, drawing: Drawing, images: HTMLImageElement[], scale: number) => void} */
export function paintDrawing(pen, drawing, images, scale) {
  for (const layer of drawing.layers) {
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    if ("text" in layer) paintLine(pen, layer, scale);
    else if ("box" in layer) pen.drawImage(images[layer.source], ...layer.box);
    else paintHalf(pen, images[layer.source], layer, scale);
  }
  pen.resetTransform();
  if (drawing.rim) addRim(pen, drawing.rim * scale);
}

/** @type {(pen: Pen, colour: string) => void} Give all that has been painted one colour. */
export function tint(pen, colour) {
  pen.globalCompositeOperation = "source-in";
  pen.fillStyle = colour;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

/**
 * A half, and so much of its reflection. They are joined upright, between two pixels, so no seam shows.
 * @type {(pen: Pen, image: HTMLImageElement, half: Half, scale: number) => void}
 */
function paintHalf(pen, image, half, scale) {
  const [depth, length] = [Math.round(half.depth * scale), Math.round(half.length * scale)];
  const joined = newPen(depth + half.beyond * scale, length);
  joined.drawImage(image, 0, 0, depth, length);
  joined.setTransform(-1, 0, 0, 1, 2 * depth, 0);
  joined.drawImage(image, 0, 0, depth, length);
  pen.translate(half.x, half.y);
  pen.rotate(((half.angle - 180) * Math.PI) / 180);
  pen.scale(1 / scale, (half.flip ? -1 : 1) / scale);
  pen.drawImage(joined.canvas, -depth, -length / 2);
}

/**
 * A line's ink is fitted to where the panel has it, whose letters stand on whole pixels.
 * @type {(pen: Pen, line: Line, scale: number) => void}
 */
function paintLine(pen, line, scale) {
  const [red, green, blue, alpha = 255] = line.colour;
  pen.font = `${line.weight} ${line.size * scale}px ${FONT}, sans-serif`;
  pen.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
  const ink = pen.measureText(line.text);
  const width = ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight;
  // Safari counts the space beside the ink, which would make a lone letter thin.
  const across = line.text.length > 1 ? line.width / width : 1 / scale;
  pen.transform(across, 0, 0, (line.flip ? -1 : 1) / scale, line.left + line.width / 2, line.baseline);
  pen.fillText(line.text, ink.actualBoundingBoxLeft - width / 2, 0);
}

/** @type {(pen: Pen, reach: number) => void} A sticker's white edge. */
function addRim(pen, reach) {
  const rim = newPen(pen.canvas.width, pen.canvas.height);
  for (let step = 0; step < RIM_STEPS; step++) {
    const angle = (2 * Math.PI * step) / RIM_STEPS;
    rim.drawImage(pen.canvas, reach * Math.cos(angle), reach * Math.sin(angle));
  }
  tint(rim, "white");
  pen.globalCompositeOperation = "destination-over";
  pen.drawImage(rim.canvas, 0, 0);
}
