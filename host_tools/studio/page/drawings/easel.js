/** Draw half of something with a finger, and see it whole in the mirror beside it. */

/** @import { Point } from "../dom.js" */
import { reason, sendPicture } from "../api.js";
import { html, onDrag } from "../dom.js";

const SIDE = 1024;
const CRAYONS = {
  Black: "#2b2140",
  Red: "#f0484a",
  Orange: "#ff9338",
  Yellow: "#ffc93c",
  Green: "#3fb950",
  Blue: "#3b8bea",
  Purple: "#9b6be8",
  Pink: "#f56fa1",
  Brown: "#96603a",
  White: "#ffffff",
};
const WIDTHS = { Thin: 20, Medium: 44, Thick: 110 };

/** @typedef {{ colour: string, width: number, points: Point[] }} Stroke */

/** Kept when the easel closes, until they have been sent. */
const strokes = /** @type {Stroke[]} */ ([]);

/** @param {(name: string) => unknown} onSent */
export function openEasel(onSent) {
  const canvas = html("canvas", { width: SIDE, height: SIDE, className: "surface", ariaLabel: "The paper" });
  const name = html("input", {
    placeholder: "What is it?",
    ariaLabel: "Its name",
    maxLength: 60,
    dir: "auto",
  });
  const trouble = html("p", { className: "note", hidden: true, role: "alert" });
  const add = html("button", { className: "main", onclick: send }, "Add it");
  const undo = html("button", { className: "own-undo", onclick: () => redraw(strokes.length - 1) }, "↶ Undo");
  const crayons = picker("colour", CRAYONS, (colour) => `background: ${colour}`);
  const widths = picker("width", WIDTHS, (width) => `background: currentColor; scale: ${0.25 + width / 150}`);
  const dialog = html(
    "dialog",
    { className: "bench easel", ariaLabel: "Draw a half", onclose: () => dialog.remove() },
    html("header", {}, name, undo, html("button", { onclick: () => dialog.close() }, "Close"), add),
    html("div", { className: "table" }, html("div", { className: "paper" }, canvas)),
    html(
      "aside",
      {},
      crayons.row,
      widths.row,
      html("button", { onclick: () => redraw(0) }, "New paper"),
      trouble,
    ),
  );

  /** @param {number} kept how many of the strokes */
  function redraw(kept = strokes.length) {
    strokes.length = Math.max(kept, 0);
    add.disabled = undo.disabled = !strokes.length;
    paint(canvas);
  }

  async function send() {
    add.disabled = true;
    const title = name.value.trim() || "My drawing";
    const picture = await new Promise((resolve) => canvas.toBlob(resolve));
    try {
      await sendPicture(new File([picture], "drawn.png"), { name: title, mirrored: "" });
    } catch (error) {
      Object.assign(trouble, { textContent: reason(error), hidden: false });
      return redraw();
    }
    strokes.length = 0;
    dialog.close();
    onSent(title);
  }

  onDrag(canvas, (from) => {
    const points = [from];
    strokes.push({ colour: crayons.value(), width: widths.value(), points });
    redraw();
    return {
      move(to) {
        points.push(to);
        redraw();
      },
      end() {},
    };
  });
  document.body.append(dialog);
  dialog.showModal();
  // On a tablet, focus in the name would bring up the keyboard over the paper.
  name.blur();
  redraw();
}

/** @param {HTMLCanvasElement} canvas */
function paint(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  for (const { colour, width, points } of strokes) {
    const path = new Path2D(`M${points.join(" ")}h0.01`);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    for (const way of [1, -1]) {
      pen.setTransform(way, 0, 0, 1, way < 0 ? SIDE : 0, 0);
      pen.stroke(path);
    }
  }
}

/**
 * A row of round radio buttons. The first is chosen.
 * @template Value
 * @param {string} name
 * @param {Record<string, Value>} values by what each is called
 * @param {(value: Value) => string} style
 */
function picker(name, values, style) {
  const inputs = Object.entries(values).map(([label, value], number) => {
    const input = html("input", { type: "radio", name, ariaLabel: label, checked: number === 0 });
    const blob = html("i");
    blob.style.cssText = style(value);
    return { input, value, label: html("label", { className: "crayon" }, input, blob) };
  });
  return {
    row: html("div", { className: "tools" }, ...inputs.map(({ label }) => label)),
    value: () => (inputs.find(({ input }) => input.checked) ?? inputs[0]).value,
  };
}
