/** The last step: play the deck, print it, put it on a handheld or download it. */

/** @import { Job } from "./api.js" */
import { counted, element, html, onClick } from "./dom.js";
import { choices, run, session, watch } from "./session.js";

const LETTER_COUNTRIES = /-(US|CA|MX)$/;
const game = element("game", HTMLDialogElement);
const board = element("board", HTMLSelectElement);
const paper = element("paper", HTMLSelectElement);
const language = element("print-language", HTMLSelectElement);

/**
 * @param {string} id
 * @param {Record<string, string>} titles
 */
function offer(id, titles) {
  element(id, HTMLSelectElement).append(
    ...Object.entries(titles).map(([value, title]) => new Option(title, value)),
  );
}

/** @param {Job | undefined} job */
function download(job) {
  if (job) html("a", { href: job.link, download: "" }).click();
}

/** @param {string} id of a form, and the request that takes its values */
function onSubmit(id) {
  const form = element(id, HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const job = await run("POST", id, Object.fromEntries(new FormData(form)));
    if (job?.link) download(job);
  });
}

function pointAtSheet() {
  element("sheet", HTMLAnchorElement).href = `api/sheet?paper=${paper.value}&language=${language.value}`;
}

offer("print-language", choices.languages);
offer("flash-language", choices.languages);
offer("board", choices.boards);
element("folder", HTMLElement).textContent = choices.folder;
const spoken = navigator.language.split("-")[0];
if (spoken in choices.languages) language.value = spoken;
if (LETTER_COUNTRIES.test(navigator.language)) paper.value = "letter";
pointAtSheet();
element("print", HTMLFormElement).addEventListener("change", pointAtSheet);

board.addEventListener("change", () => {
  element("bootsel", HTMLElement).hidden = !board.value;
});

onSubmit("print");
onSubmit("flash");
onClick("pack", async () => download(await run("POST", "pack")));
onClick("play", async () => {
  const job = await run("POST", "play");
  if (!job || game.open) return;
  const frame = html("iframe", { src: job.link, title: "The game", allow: "autoplay; fullscreen; gamepad" });
  game.append(frame);
  game.addEventListener("close", () => frame.remove(), { once: true });
  game.showModal();
  frame.focus();
});

watch(() => {
  const cards = session.state.deck?.cards ?? [];
  const faulty = cards.filter((card) => card.faults.length).length;
  const note = element("not-ready", HTMLElement);
  note.hidden = cards.length > 0 && !faulty;
  note.textContent = faulty
    ? `${counted(faulty, "card")} must be mended first. See step 2, Cards.`
    : "The deck has no cards yet. Add a drawing first.";
  for (const button of element("step-share", HTMLElement).querySelectorAll("button")) {
    button.disabled = !note.hidden;
  }
});
