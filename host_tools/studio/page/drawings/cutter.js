/** The bench on which one drawing is put right. Each gesture is saved as it ends. */

/** @import { Cut, Edits, Rub } from "../api.js" */
/** @import { Drag, Point } from "../dom.js" */
/** @import { Dots } from "./cut.js" */
import { ask, reason } from "../api.js";
import { ARROWS, clamp, element, onClick, onDrag } from "../dom.js";
import { refresh, run, session, watch } from "../session.js";
import { dotsOf, otherSide, through, turned, turnedOver } from "./cut.js";
import { showMarks, showPhoto, showResult, showRoughResult, surface } from "./marks.js";

const KEY_STEP = 0.005;
const RUB_STEP = 0.4; // of the rubber's radius
const dialog = element("cutter", HTMLDialogElement);
const name = element("drawing-name", HTMLInputElement);
const rubs = element("tool-rub", HTMLInputElement);

let id = "";
/** @type {Edits} */
let edits = { name: "", cut: null, rubs: [] };
/** The JSON of the edits that were last previewed. */
let taken = "";
/** @type {Map<string, Edits>} what has been sent and not yet saved, by drawing */
const unsaved = new Map();
/** @type {{ size: Point, cut: Cut, dots: Dots } | null} nothing, until the first preview comes */
let shown = null;
/** @type {Edits[]} as they were before each gesture. Saving is slow, so undoing here does not wait for it. */
let earlier = [];
let isInGesture = false;
let previews = 0;
let refusal = "";

/** @param {string} drawingId */
export function openCutter(drawingId) {
  [id, taken, shown, refusal, earlier] = [drawingId, "", null, "", []];
  element("tool-cut", HTMLInputElement).checked = true;
  showPhoto(`api/${path()}/photo`);
  showTool();
  if (!dialog.open) dialog.showModal();
  surface.focus();
  refresh();
}

const path = () => `drawings/${encodeURIComponent(id)}`;
const drawings = () => session.state.deck?.drawings ?? [];

watch(() => {
  if (!dialog.open) return;
  const drawing = drawings().find((each) => each.id === id);
  if (!drawing) return dialog.close();
  const latest = unsaved.get(id) ?? drawing.edits;
  if (JSON.stringify(latest) !== taken && !isInGesture) {
    [taken, edits] = [JSON.stringify(latest), latest];
    if (document.activeElement !== name) name.value = edits.name;
    preview();
  }
  const note = element("drawing-warning", HTMLElement);
  note.textContent = refusal || drawing.warning;
  note.hidden = !note.textContent;
  element("undo-gesture", HTMLButtonElement).disabled = !earlier.length;
});

async function preview() {
  const ticket = ++previews;
  dialog.ariaBusy = "true";
  try {
    /** @type {{ size: Point, cut: Cut, half: string }} */
    const { size, cut, half } = await ask("POST", `${path()}/preview`, edits);
    if (ticket !== previews || isInGesture) return;
    const isSame =
      shown && [0, 1].every((axis) => Math.abs(cut.at[axis] - (shown?.cut.at[axis] ?? 0)) < 1e-3);
    const keepsDots = shown && isSame && Math.abs(((cut.angle - shown.cut.angle + 540) % 360) - 180) < 0.1;
    shown = { size, cut, dots: shown && keepsDots ? shown.dots : dotsOf(cut, size) };
    refusal = "";
    draw();
    await showResult(half);
  } catch (error) {
    refusal = reason(error);
  }
  if (ticket === previews) dialog.ariaBusy = "false";
  refresh();
}

function draw(strokes = edits.rubs) {
  if (shown) showMarks(shown.size, shown.cut, rubs.checked ? null : shown.dots, strokes);
}

/** @param {Partial<Edits>} change */
function save(change) {
  earlier.push(edits);
  send({ ...edits, ...change });
}

/** @param {Edits} next */
async function send(next) {
  const drawingId = id;
  [edits, taken, isInGesture] = [next, "", false];
  unsaved.set(drawingId, next);
  await run("POST", "edit", { kind: "drawing", id, ...next });
  // Whatever came of it, a refusal included, the page now takes what is really saved.
  if (unsaved.get(drawingId) === next) unsaved.delete(drawingId);
  refresh();
}

/**
 * @param {Cut} cut
 * @param {Dots} [dots]
 */
function moveCut(cut, dots) {
  if (!shown) return;
  shown = { size: shown.size, cut, dots: dots ?? dotsOf(cut, shown.size) };
  draw();
  showRoughResult(shown.size, cut, shown.dots, edits.rubs);
}

/** @param {(cut: Cut) => Cut} change */
function changeCut(change) {
  if (!shown) return;
  moveCut(change(shown.cut));
  save({ cut: shown.cut });
}

/** @type {(from: Point, dot: string | null) => Drag | undefined} */
function dragCut(from, dot) {
  if (!shown) return;
  const { size, cut, dots } = shown;
  return {
    move(to) {
      const moved = /** @type {Dots} */ (
        dots.map((at, number) => {
          if (dot === null) return at.map((value, axis) => value + to[axis] - from[axis]);
          return dot === String(number) ? to.map((value, axis) => clamp(value, 0, size[axis])) : at;
        })
      );
      moveCut(through(moved, size, cut.keep), moved);
    },
    end(hasMoved) {
      if (hasMoved) return save({ cut: shown?.cut });
      isInGesture = false;
      preview();
    },
  };
}

/** @type {(from: Point) => Drag | undefined} */
function dragRubber(from) {
  if (!shown) return;
  const { size } = shown;
  const radius = element("rubber", HTMLInputElement).valueAsNumber / 100;
  /** @type {(at: Point) => Point} */
  const share = ([x, y]) => [clamp(x / size[0], -1, 2), clamp(y / size[1], -1, 2)];
  /** @type {Rub} */
  const rub = { radius, points: [share(from)] };
  let last = from;
  const strokes = [...edits.rubs, rub];
  draw(strokes);
  return {
    move(to) {
      if (Math.hypot(to[0] - last[0], to[1] - last[1]) < RUB_STEP * radius * Math.max(...size)) return;
      last = to;
      rub.points.push(share(to));
      draw(strokes);
    },
    end: () => save({ rubs: strokes }),
  };
}

function showTool() {
  element("rubber-size", HTMLElement).hidden = !rubs.checked;
  element("tool-hint", HTMLElement).textContent = rubs.checked
    ? "Paint over whatever does not belong."
    : "Put the arrow at its top, and the dot at its bottom.";
  surface.classList.toggle("rubbing", rubs.checked);
  draw();
}

/** @param {number} by */
function step(by) {
  const all = drawings();
  openCutter(all[(all.findIndex((each) => each.id === id) + by + all.length) % all.length].id);
}

onDrag(surface, (at, target) => {
  const drag = rubs.checked
    ? dragRubber(at)
    : dragCut(at, target.closest("[data-dot]")?.getAttribute("data-dot") ?? null);
  isInGesture = drag !== undefined;
  return drag;
});

surface.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (!way || !shown) return;
  event.preventDefault();
  isInGesture = true;
  const { cut } = shown;
  /** @type {Point} */
  const at = [clamp(cut.at[0] + KEY_STEP * way[0], 0, 1), clamp(cut.at[1] + KEY_STEP * way[1], 0, 1)];
  moveCut(event.shiftKey ? turned(cut, way[0] + way[1]) : { ...cut, at });
});
surface.addEventListener("keyup", (event) => ARROWS[event.key] && isInGesture && save({ cut: shown?.cut }));

name.addEventListener("change", () => {
  if (name.value.trim()) save({ name: name.value });
  else name.value = edits.name;
});
for (const tool of [rubs, element("tool-cut", HTMLInputElement)]) tool.addEventListener("change", showTool);
onClick("undo-gesture", () => {
  send(earlier.pop() ?? edits);
  name.value = edits.name;
  draw();
});
onClick("other-side", () => changeCut(otherSide));
onClick("quarter-turn", () => changeCut((cut) => turned(cut, 90)));
onClick("turn-over", () => changeCut(turnedOver));
onClick("start-again", () => save({ cut: null, rubs: [] }));
onClick("drawing-before", () => step(-1));
onClick("drawing-after", () => step(1));
onClick("remove", () => {
  dialog.close();
  run("DELETE", path());
});
