/**
 * A cut as two dots on the photo, in its pixels: the figure's top and its bottom.
 * `Cut` itself is in fractions of the photo, as `deck/cut/marks.py` has it.
 */

/** @import { Cut } from "../api.js" */
/** @import { Point } from "../dom.js" */
import { clamp } from "../dom.js";

/** @typedef {[top: Point, bottom: Point]} Dots */

const DOT_REACH = 0.38;
const DOT_MARGIN = 0.04;

/**
 * The place that is so far right of the cut and down it, in shares of the photo's longer side.
 * @param {Cut} cut
 * @param {Point} size
 * @param {number} right
 * @param {number} down
 * @returns {Point}
 */
export function place(cut, size, right, down) {
  const turn = (cut.angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(turn) * Math.max(...size), Math.sin(turn) * Math.max(...size)];
  return [cut.at[0] * size[0] + right * cos - down * sin, cut.at[1] * size[1] + right * sin + down * cos];
}

/**
 * From top to bottom, through any bends, and past the photo's edges.
 * @param {Cut} cut
 * @param {Point} size
 */
export function line(cut, size) {
  const steps = [[-2, cut.bends[0]?.[1] ?? 0], ...cut.bends, [2, cut.bends.at(-1)?.[1] ?? 0]];
  return steps.map(([down, right]) => place(cut, size, right, down));
}

/**
 * @param {Cut} cut
 * @param {Point} size
 * @returns {Dots}
 */
export function dotsOf(cut, size) {
  const margin = DOT_MARGIN * Math.max(...size);
  /** @type {(way: number) => Point} */
  const furthest = (way) => {
    for (let down = DOT_REACH; ; down -= 0.01) {
      const dot = place(cut, size, bendAt(cut, way * down), way * down);
      if (down < 0.04 || dot.every((at, axis) => margin < at && at < size[axis] - margin)) return dot;
    }
  };
  return [furthest(-1), furthest(1)];
}

/**
 * The straight cut through two dots.
 * @param {Dots} dots
 * @param {Point} size
 * @param {Cut["keep"]} keep
 * @returns {Cut}
 */
export function through([top, bottom], size, keep) {
  /** @type {(axis: number) => number} */
  const middle = (axis) => clamp((top[axis] + bottom[axis]) / 2 / size[axis], 0, 1);
  const angle = (Math.atan2(top[0] - bottom[0], bottom[1] - top[1]) * 180) / Math.PI;
  return { at: [middle(0), middle(1)], angle, keep, bends: [] };
}

/** @type {(cut: Cut) => Cut} */
export const otherSide = (cut) => ({ ...cut, keep: cut.keep === "left" ? "right" : "left" });

/** @type {(cut: Cut, degrees: number) => Cut} */
export const turned = (cut, degrees) => ({ ...cut, angle: (cut.angle + degrees) % 360, bends: [] });

/** @type {(cut: Cut) => Cut} the same half, standing on its other end */
export const turnedOver = (cut) => ({
  ...otherSide(turned(cut, 180)),
  bends: cut.bends.map(([down, right]) => /** @type {Point} */ ([-down, -right])).reverse(),
});

/** @type {(cut: Cut, down: number) => number} */
function bendAt({ bends }, down) {
  const next = bends.findIndex((bend) => bend[0] > down);
  if (next <= 0) return bends.at(next)?.[1] ?? 0;
  const [[down0, right0], [down1, right1]] = [bends[next - 1], bends[next]];
  return right0 + ((right1 - right0) * (down - down0)) / (down1 - down0);
}
