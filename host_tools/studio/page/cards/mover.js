/** The bench on which one card's halves are moved. The server checks the card after each move. */

/** @import { Card, Fault, Half } from "../api.js" */
/** @import { Point } from "../dom.js" */
import { ARROWS, clamp, element, html, onClick, onDrag, svg } from "../dom.js";
import { choices, refresh, run, session, watch } from "../session.js";
import { drawCard, drawFaults, outline, pose, SIDE } from "./card.js";

const SHORTEST = 16;
const DOT_GAP = 9;
/** The checks' own words, which are in pixels, are for those who edit the files. */
const ADVICE = /** @type {Record<string, string | undefined>} */ ({
  glass: "is too large for the mirror. Make it smaller.",
  "off-card": "would run off the card in the mirror. Move it inwards, or turn it.",
  thin: "is too small to find. Make it larger.",
  contrast: "is hard to see against what lies beneath. Move it.",
  gap: "is back to back with another half, so they look like one thing. Move them apart.",
  cut: "has something lying on its cut, which the mirror would show. Move them apart.",
  covered: "is partly hidden. Move it clear.",
  hop: "is too close to the others for the hopping mirror to reach. Move it.",
});

const dialog = element("mover", HTMLDialogElement);
const surface = element("card", SVGSVGElement);

let key = "";
let shownStamp = "";
/** @type {Card} a copy, which a gesture changes before the server knows */
let card;
let chosen = -1;
let isInGesture = false;
/** @type {SVGImageElement[]} */
let images = [];
let marks = svg("g");

/** @param {string} cardKey */
export function openMover(cardKey) {
  [key, shownStamp, chosen] = [cardKey, "", -1];
  if (!dialog.open) dialog.showModal();
  surface.focus();
  refresh();
}

watch(() => {
  const { deck } = session.state;
  if (!dialog.open || !deck || deck.stamp === shownStamp || isInGesture || (shownStamp && session.pending))
    return;
  const saved = deck.cards.find((each) => each.key === key);
  if (!saved) return dialog.close();
  [shownStamp, card] = [deck.stamp, structuredClone(saved)];
  element("card-name", HTMLElement).textContent = card.name;
  const { layers, halves } = drawCard(card);
  [images, marks] = [halves, svg("g")];
  surface.replaceChildren(layers, marks);
  drawMarks();
  const fine = html("li", { className: "good" }, "✓ This card is ready to play.");
  element("faults", HTMLElement).replaceChildren(...(card.faults.length ? card.faults.map(advice) : [fine]));
});

/** @param {Fault} fault */
function advice({ kind, half, message }) {
  const subject = half === null ? "This card" : card.halves[half].item.name;
  const words = ADVICE[kind] ? ` ${ADVICE[kind]}` : `: ${message}`;
  return html("li", { className: "bad", title: message }, html("b", {}, html("bdi", {}, subject)), words);
}

function drawMarks() {
  // Small halves come last, so that one which lies on a large one can still be picked.
  const grips = [...card.halves.entries()]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([number, half]) =>
      svg("rect", { class: "grip", "data-half": number, ...outline(half), transform: pose(half) }),
    );
  marks.replaceChildren(drawFaults(card), ...grips);
  const half = card.halves[chosen];
  if (!half) return;
  const top = -half.length / 2 - DOT_GAP;
  marks.append(
    svg(
      "g",
      { transform: pose(half) },
      svg("image", { class: "reflection", href: half.item.half, ...outline(half), transform: "scale(-1 1)" }),
      svg("path", { class: "cut-edge", d: `M0 ${top}V${half.length / 2}` }),
      svg("path", { class: "cut", d: `M0 ${top}V${half.length / 2}` }),
      svg(
        "g",
        { class: "dot", transform: `translate(0 ${top}) scale(5)` },
        svg("circle", { r: 1.8, class: "reach" }),
        svg("circle", { r: 1 }),
      ),
    ),
  );
}

/** @param {Partial<Half>} change to the chosen half */
function move(change) {
  const half = Object.assign(card.halves[chosen], change);
  const longest = Math.floor(Math.min(choices.glass[0], choices.glass[1] / half.item.depth));
  half.x = clamp(Math.round(half.x), 0, SIDE);
  half.y = clamp(Math.round(half.y), 0, SIDE);
  half.angle = Math.round(half.angle + 720) % 360;
  if (change.length) half.length = clamp(Math.round(half.length), SHORTEST, longest);
  for (const [name, value] of Object.entries({ ...outline(half), transform: pose(half) })) {
    images[chosen].setAttribute(name, String(value));
  }
  card.faults = [];
  isInGesture = true;
  drawMarks();
}

function save() {
  if (!isInGesture) return;
  isInGesture = false;
  // Whatever comes of it, a refusal included, the page then takes what is really saved.
  shownStamp = "changed";
  const { x, y, angle, length } = card.halves[chosen];
  element("faults", HTMLElement).replaceChildren(html("li", {}, "Checking…"));
  run("POST", "edit", { kind: "half", card: key, half: chosen, x, y, angle, length });
}

/** @param {Point} to where the dot beyond the chosen half's top is */
function turnTo(to) {
  const { x, y, flip } = card.halves[chosen];
  const upward = (Math.atan2(to[1] - y, to[0] - x) * 180) / Math.PI;
  const length = Math.max(2 * (Math.hypot(to[0] - x, to[1] - y) - DOT_GAP), SHORTEST);
  move({ angle: upward + (flip ? 90 : -90), length });
}

/** @param {number} by */
function step(by) {
  const cards = session.state.deck?.cards ?? [];
  openMover(cards[(cards.findIndex((each) => each.key === key) + by + cards.length) % cards.length].key);
}

onDrag(surface, (from, target) => {
  if (target.closest(".dot")) return { move: turnTo, end: save };
  chosen = Number(target.getAttribute("data-half") ?? -1);
  drawMarks();
  if (chosen < 0) return;
  const { x, y } = card.halves[chosen];
  return { move: (to) => move({ x: x + to[0] - from[0], y: y + to[1] - from[1] }), end: save };
});

surface.addEventListener("keydown", (event) => {
  const [way, half] = [ARROWS[event.key], card.halves[chosen]];
  if (event.key === " ") {
    chosen = (chosen + 1) % card.halves.length;
    drawMarks();
  } else if (way && half && event.shiftKey) {
    move({ angle: half.angle + 3 * way[0], length: half.length - 2 * way[1] });
  } else if (way && half) {
    move({ x: half.x + way[0], y: half.y + way[1] });
  } else return;
  event.preventDefault();
});
surface.addEventListener("keyup", (event) => ARROWS[event.key] && save());

onClick("arrange-card", () => run("POST", "arrange", { card: key }));
onClick("card-before", () => step(-1));
onClick("card-after", () => step(1));
