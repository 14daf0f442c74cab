/**
 * Puts a finished picture on show.
 *
 * Without a graphics card, Chromium copies every canvas that can be drawn on whenever anything on the
 * page moves. One that is handed a bitmap is copied once.
 */

/** @type {(canvas: HTMLCanvasElement, width: number, height: number, paint: (pen: OffscreenCanvasRenderingContext2D) => void) => void} */
export function showBitmap(canvas, width, height, paint) {
  const draft = new OffscreenCanvas(width, height);
  paint(/** @type {OffscreenCanvasRenderingContext2D} */ (draft.getContext("2d")));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(draft.transferToImageBitmap());
}
