/** Every drawing, beside its half and its whole. */

/** @import { Drawing, Item } from "../api.js" */
import { counted, element, html, svg } from "../dom.js";
import { session, watch } from "../session.js";
import { openCutter } from "./cutter.js";

let shownStamp = "";

/**
 * @param {Item} item
 * @param {boolean} isWhole
 */
function picture(item, isWhole) {
  const side = Math.max(1, 2 * item.depth);
  const half = { href: item.half, x: -item.depth, y: -0.5, width: item.depth, height: 1 };
  // The halves overlap by a hair, or a line would show between them.
  const other = isWhole
    ? svg("image", { ...half, transform: "translate(-0.008) scale(-1 1)" })
    : svg("path", { d: `M0 ${-side / 2}v${side}`, class: "mirror-line" });
  const box = isWhole
    ? `${-side / 2} ${-side / 2} ${side} ${side}`
    : `${-side / 2} ${-side / 2} ${0.56 * side} ${side}`;
  return svg("svg", { viewBox: box, "aria-hidden": "true" }, svg("image", half), other);
}

/** @param {Drawing} drawing */
function tile({ id, item, edits, warning }) {
  const photo = html("img", {
    src: `api/drawings/${encodeURIComponent(id)}/thumbnail`,
    alt: "",
    loading: "lazy",
  });
  const button = html(
    "button",
    { className: "tile", onclick: () => openCutter(id) },
    html(
      "span",
      { className: "stages" },
      photo,
      ...(item ? [picture(item, false), picture(item, true)] : []),
    ),
    html("b", { dir: "auto" }, edits.name),
  );
  if (warning) button.append(html("span", { className: "badge", title: warning }, "Have a look"));
  return html("li", {}, button);
}

watch(() => {
  const { deck } = session.state;
  if (!deck || deck.stamp === shownStamp) return;
  shownStamp = deck.stamp;
  const count = deck.drawings.length;
  element("welcome", HTMLElement).hidden = count > 0;
  element("drawings-count", HTMLElement).replaceChildren(
    ...(count
      ? [
          counted(count, "drawing"),
          html("span", { className: "hint" }, "Pick one to change its cut or its name."),
        ]
      : []),
  );
  element("drawing-list", HTMLElement).replaceChildren(...deck.drawings.map(tile));
  element("others", HTMLElement).hidden = !deck.others.length;
  element("other-list", HTMLElement).replaceChildren(
    ...deck.others.map((item) => html("li", { title: item.name, ariaLabel: item.name }, picture(item, true))),
  );
});
