/** Paints figures on a canvas. */

/** @import { Figure, Outline, Picture } from "./figures.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} AnyPen */

/** @type {(pen: AnyPen, figure: Figure) => void} */
export function paintFigure(pen, { limit, outline, colour, picture }) {
  pen.save();
  if (limit) {
    pen.beginPath();
    pen.rect(0, 0, limit, limit);
    pen.clip();
  }
  pen.fillStyle = colour ?? "";
  if (outline) {
    trace(pen, outline);
    if (picture) pen.clip();
    else pen.fill();
  }
  if (picture) paintPicture(pen, picture, Boolean(colour));
  pen.restore();
}

/** @type {(pen: AnyPen, outline: Outline) => void} */
function trace(pen, { width, height, radius, place }) {
  pen.setTransform(place);
  pen.beginPath();
  pen.roundRect(0, 0, width, height, radius);
}

/** @type {(pen: AnyPen, picture: Picture, surrounded: boolean) => void} */
function paintPicture(pen, { canvas, place }, surrounded) {
  pen.setTransform(place);
  // The colour goes only round the picture. Beneath it, that would show as a seam along a mirror's line.
  const [near, far, reach] = [1, canvas.width - 2, 2 * canvas.width];
  for (const start of surrounded ? [near - reach, far] : []) {
    pen.fillRect(start, -reach, reach, 3 * reach);
    pen.fillRect(-reach, start, 3 * reach, reach);
  }
  pen.drawImage(canvas, 0, 0);
}
