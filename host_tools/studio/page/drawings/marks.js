/** Draws the cutter: the photo with its cut and its rubs, and the half and the whole that they give. */

/** @import { Cut, Rub } from "../api.js" */
/** @import { Point } from "../dom.js" */
/** @import { Dots } from "./cut.js" */
import { element, svg } from "../dom.js";
import { line, place } from "./cut.js";

export const surface = element("photo", SVGSVGElement);
const half = element("half", HTMLImageElement);
const whole = element("whole", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (whole.getContext("2d"));
const photo = svg("image");
const marks = svg("g");
const DOT_PX = 19;
const MARGIN = 0.04;

surface.append(photo, marks);

/** @param {string} address */
export function showPhoto(address) {
  photo.setAttribute("href", address);
  photo.setAttribute("width", "0");
  marks.replaceChildren();
  half.removeAttribute("src");
  pen.reset();
}

/**
 * @param {Point} size
 * @param {Cut} cut
 * @param {Dots | null} dots
 * @param {Rub[]} rubs
 */
export function showMarks(size, cut, dots, rubs) {
  const [width, height] = size;
  const margin = MARGIN * Math.max(...size);
  surface.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
  photo.setAttribute("width", String(width));
  photo.setAttribute("height", String(height));
  const path = line(cut, size);
  const away = cut.keep === "left" ? 3 : -3;
  const dropped = [...path, place(cut, size, away, 2), place(cut, size, away, -2)];
  const strokes = rubs.map((rub) =>
    svg("path", { class: "rub", d: stroke(rub, size), "stroke-width": 2 * rub.radius * Math.max(...size) }),
  );
  marks.replaceChildren(
    svg(
      "svg",
      { width, height },
      svg("polygon", { class: "dropped", points: dropped.join(" ") }),
      svg("g", { class: "rubs" }, ...strokes),
      svg("polyline", { class: "cut-edge", points: path.join(" ") }),
      svg("polyline", { class: "cut", points: path.join(" ") }),
    ),
    ...(dots ?? []).map((at, number) => dot(at, number, cut.angle)),
  );
}

/** @param {string} address of the half, as the server has cut it */
export async function showResult(address) {
  half.src = address;
  // It fails only if a newer half has taken this one's place.
  if (
    !(await half.decode().then(
      () => true,
      () => false,
    ))
  )
    return;
  const scale = whole.width / Math.max(2 * half.naturalWidth, half.naturalHeight);
  const [width, height] = [half.naturalWidth * scale, half.naturalHeight * scale];
  mirrored(() => pen.drawImage(half, -width, -height / 2, width, height));
}

/**
 * While the cut moves, the photo itself is mirrored, paper and all.
 * @param {Point} size
 * @param {Cut} cut
 * @param {Dots} dots
 * @param {Rub[]} rubs
 */
export function showRoughResult(size, cut, [top, bottom], rubs) {
  const scale =
    whole.width / Math.max(Math.hypot(top[0] - bottom[0], top[1] - bottom[1]), Math.min(...size) / 4);
  mirrored(() => {
    pen.scale(cut.keep === "left" ? scale : -scale, scale);
    pen.rotate((-cut.angle * Math.PI) / 180);
    pen.translate(-cut.at[0] * size[0], -cut.at[1] * size[1]);
    pen.drawImage(photo, 0, 0, ...size);
    Object.assign(pen, { strokeStyle: "white", lineCap: "round", lineJoin: "round" });
    for (const rub of rubs) {
      pen.lineWidth = 2 * rub.radius * Math.max(...size);
      pen.stroke(new Path2D(stroke(rub, size)));
    }
  });
}

/** @param {() => void} drawLeft with the origin in the middle of the cut */
function mirrored(drawLeft) {
  const middle = whole.width / 2;
  pen.reset();
  for (const way of [1, -1]) {
    pen.save();
    pen.setTransform(way, 0, 0, 1, middle, middle);
    pen.beginPath();
    pen.rect(-middle, -middle, middle, 2 * middle);
    pen.clip();
    drawLeft();
    pen.restore();
  }
}

/** @type {(rub: Rub, size: Point) => string} */
function stroke({ points }, [width, height]) {
  return `M${points.map(([x, y]) => [x * width, y * height]).join(" ")}h0.01`;
}

/** @type {(at: Point, number: number, angle: number) => SVGElement} */
function dot(at, number, angle) {
  const scale = DOT_PX / (surface.getScreenCTM()?.a ?? 1);
  return svg(
    "g",
    { class: "dot", "data-dot": number, transform: `translate(${at}) rotate(${angle}) scale(${scale})` },
    svg("circle", { r: 1.6, class: "reach" }),
    svg("circle", { r: number === 0 ? 1 : 0.75 }),
    ...(number === 0 ? [svg("path", { d: "M0 .5V-.5M-.42-.08L0-.5L.42-.08" })] : []),
  );
}
