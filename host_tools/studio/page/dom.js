/** Makes elements. Children that are strings become text, so a name can never become markup. */

/** @typedef {[number, number]} Point */

// Shared with the site. `routes.py` serves it where this path leads from the top of the page.
import { element } from "../../web/page/elements.js";

export { element };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function html(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  element(id, HTMLElement).addEventListener("click", action);
}

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {Record<string, Point | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Drag
 * @property {(at: Point) => void} move
 * @property {(hasMoved: boolean) => void} end
 */

/**
 * Follows one finger or the mouse at a time, in the surface's own units.
 * @param {SVGSVGElement | HTMLCanvasElement} surface
 * @param {(at: Point, target: Element) => Drag | undefined} start
 */
export function onDrag(surface, start) {
  const STILL_PX = 3;
  const listen = /** @type {GlobalEventHandlers} */ (surface);
  /** @type {{ drag: Drag, first: PointerEvent, hasMoved: boolean } | undefined} */
  let held;

  /** @type {(event: PointerEvent) => Point} */
  const place = ({ clientX, clientY }) => {
    if (surface instanceof SVGSVGElement) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(surface.getScreenCTM()?.inverse());
      return [x, y];
    }
    const box = surface.getBoundingClientRect();
    const scale = surface.width / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  };

  listen.onpointerdown = (first) => {
    if (held || first.button !== 0 || !(first.target instanceof Element)) return;
    surface.setPointerCapture(first.pointerId);
    const drag = start(place(first), first.target);
    if (drag) held = { drag, first, hasMoved: false };
  };
  listen.onpointermove = (event) => {
    if (event.pointerId !== held?.first.pointerId) return;
    held.hasMoved ||= Math.hypot(event.x - held.first.x, event.y - held.first.y) > STILL_PX;
    if (held.hasMoved) held.drag.move(place(event));
  };
  listen.onpointerup = listen.onpointercancel = (event) => {
    if (event.pointerId !== held?.first.pointerId) return;
    const { drag, hasMoved } = held;
    held = undefined;
    drag.end(hasMoved);
  };
}
