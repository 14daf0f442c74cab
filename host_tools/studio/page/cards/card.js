/** A card as SVG, in the 240 px that a deck's files measure it in. */

/** @import { Card, Half } from "../api.js" */
import { svg } from "../dom.js";

export const SIDE = 240;

/** @param {Half} half from an upright left half whose cut's middle is the origin, to the card */
export function pose({ x, y, angle, flip }) {
  return `translate(${x} ${y}) rotate(${angle - 180}) scale(1 ${flip ? -1 : 1})`;
}

/** @param {Half} half */
export function outline({ item, length }) {
  return { x: -length * item.depth, y: -length / 2, width: length * item.depth, height: length };
}

/** @param {Card} card */
export function drawCard(card) {
  const whole = { width: SIDE, height: SIDE };
  const halves = card.halves.map((half) =>
    svg("image", { href: half.item.half, ...outline(half), transform: pose(half) }),
  );
  const layers = svg(
    "g",
    {},
    svg("rect", { ...whole, fill: card.background }),
    svg("image", { ...whole, href: card.under }),
    ...halves,
    svg("image", { ...whole, href: card.over }),
  );
  return { layers, halves };
}

/** @param {Card} card */
export function drawFaults(card) {
  const marks = card.faults.flatMap(({ half: number, where }) => {
    const half = number === null ? undefined : card.halves[number];
    return [
      ...(where ? [svg("image", { href: where, width: SIDE, height: SIDE })] : []),
      ...(half ? [svg("rect", { class: "fault", ...outline(half), rx: 3, transform: pose(half) })] : []),
    ];
  });
  return svg("g", {}, ...marks);
}
