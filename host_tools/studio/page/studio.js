/** The studio's page: its three steps, and the controls that they share. */

import "./tray.js";
import "./drawings/adding.js";
import "./drawings/gallery.js";
import "./cards/gallery.js";
import "./share.js";
import { element } from "./dom.js";
import { isBusy, keepUpToDate, refresh, run, session, watch } from "./session.js";

const STEPS = ["drawings", "cards", "share"];
const name = element("deck-name", HTMLInputElement);
const undoButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button.undo"));

function showStep() {
  const step = STEPS.find((each) => `#${each}` === location.hash) ?? STEPS[0];
  for (const each of STEPS) element(`step-${each}`, HTMLElement).hidden = each !== step;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${step}` ? "step" : null;
  }
}

for (const button of undoButtons) button.addEventListener("click", () => run("POST", "undo"));
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  const button = (document.querySelector("dialog[open]") ?? document).querySelector(".undo, .own-undo");
  if (isUndo && !isTyping && button instanceof HTMLElement) button.click();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", refresh);
}

name.addEventListener(
  "change",
  () => name.value.trim() && run("POST", "edit", { kind: "name", name: name.value }),
);
addEventListener("beforeunload", (event) => session.sending && event.preventDefault());
addEventListener("hashchange", showStep);

watch(() => {
  const { deck, canUndo } = session.state;
  if (deck && !session.pending && document.activeElement !== name) name.value = deck.name;
  for (const button of undoButtons) button.disabled = !canUndo && !session.pending;
  const status = session.trouble ? "Not connected" : isBusy() || !deck ? "Working…" : "✓ Saved";
  for (const label of document.querySelectorAll(".saved")) {
    if (label.textContent !== status) label.textContent = status;
  }
});

showStep();
keepUpToDate();
