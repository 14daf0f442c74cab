/** Every card, with its faults marked. */

/** @import { Card } from "../api.js" */
import { counted, element, html, onClick, svg } from "../dom.js";
import { run, session, watch } from "../session.js";
import { drawCard, drawFaults, SIDE } from "./card.js";
import { openMover } from "./mover.js";

let shownStamp = "";

/** @param {Card} card */
function tile(card) {
  const button = html(
    "button",
    { className: "tile", onclick: () => openMover(card.key) },
    svg(
      "svg",
      { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" },
      drawCard(card).layers,
      drawFaults(card),
    ),
    html("b", { dir: "auto" }, card.name),
  );
  if (card.faults.length) button.append(html("span", { className: "badge bad" }, "Needs mending"));
  return html("li", {}, button);
}

onClick("arrange-all", () => run("POST", "arrange", {}));

watch(() => {
  const { deck } = session.state;
  if (!deck || deck.stamp === shownStamp) return;
  shownStamp = deck.stamp;
  const hint = deck.cards.length
    ? "Pick one to move its halves."
    : "Add a drawing, and the cards make themselves.";
  element("cards-count", HTMLElement).replaceChildren(
    deck.cards.length ? counted(deck.cards.length, "card") : "No cards yet",
    html("span", { className: "hint" }, hint),
  );
  element("arrange-all", HTMLElement).hidden = !deck.cards.length;
  element("card-list", HTMLElement).replaceChildren(...deck.cards.map(tile));
  const problems = element("problems", HTMLElement);
  problems.hidden = !deck.problems.length;
  problems.replaceChildren(...deck.problems.map((problem) => html("li", {}, problem)));
});
