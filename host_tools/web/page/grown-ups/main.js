/** The grown-ups' page: the rules, things to download, another deck, and the saves as a file. */

import { downloadBundle, downloadSite } from "../download.js";
import { addFont } from "../drawing/layers.js";
import { element } from "../elements.js";
import { DECK_PACK, loadFirmware } from "../handheld/firmware.js";
import { WIDE } from "../handheld/handheld.js";
import * as storage from "../storage.js";
import { bestLanguage, translatePage } from "../words.js";
import { readSavesFile, writeSavesFile } from "./saves-file.js";

/** @import { Download, Site } from "../download.js" */

const MAX_PACK_BYTES = 4 << 20;

/** @type {(id: string, shown?: boolean) => void} */
function show(id, shown = true) {
  element(id, HTMLElement).hidden = !shown;
}

/** @type {(id?: string) => void} Show one message, or none, in place of any other. */
function tell(id) {
  for (const message of document.querySelectorAll("[role=status] p")) show(message.id, message.id === id);
}

/** @type {(tag: string, properties: object) => HTMLElement} */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @type {(id: string, downloads: Download[]) => void} */
function offer(id, downloads) {
  for (const { title, file } of downloads) {
    const link = create("a", { className: "button", href: file, download: "", textContent: title });
    element(id, HTMLElement).append(link);
  }
  show(`no-${id}`, !downloads.length);
}

/** @param {Site} site */
function describe(site) {
  const language = bestLanguage(Object.keys(site.rules));
  for (const page of site.rules[language]) {
    const [heading, ...lines] = page.trim().split("\n");
    const parts = [create("h3", { textContent: heading }), create("p", { textContent: lines.join("\n") })];
    element("rule-pages", HTMLElement).append(...parts);
  }
  const isMine = (/** @type {Download} */ cards) => Number(cards.language === language);
  offer(
    "cards",
    site.cards.sort((one, other) => isMine(other) - isMine(one)),
  );
  offer("images", site.images);
  show("with-images", site.images.length > 0);
  if (site.join) element("join", HTMLElement).append(create("img", { src: site.join, alt: "QR" }));
  show("join", Boolean(site.join));
  show("no-join", !site.join);
}

async function describeDeck() {
  const deck = await storage.recallDeck();
  element("deck-name", HTMLElement).textContent = deck?.name ?? "";
  show("opened", Boolean(deck));
  show("close-deck", Boolean(deck));
}

/** @param {Uint8Array} bytes the firmware's own reader is the judge */
async function isDeck(bytes) {
  const unused = () => {};
  const wiring = { buzz: unused, light: unused, show: unused, send: unused, inbox: [] };
  const firmware = await loadFirmware(downloadBundle("firmware.bin"), wiring);
  firmware.write(DECK_PACK, bytes);
  return firmware.card_size_for(WIDE) > 0;
}

/** @param {storage.OpenedDeck | null} deck */
async function useDeck(deck) {
  await storage.rememberDeck(deck).catch(() => tell("deck-not-kept"));
  await describeDeck();
}

/** @param {File} file */
async function openDeck(file) {
  if (file.size > MAX_PACK_BYTES) return tell("not-a-deck");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const usable = await isDeck(bytes).catch(() => undefined);
  if (usable) await useDeck({ name: file.name, bytes });
  else tell(usable === false ? "not-a-deck" : "deck-not-checked");
}

function exportSaves() {
  const saves = storage.recallSaves();
  tell(saves.size ? undefined : "no-saves");
  if (!saves.size) return;
  create("a", { href: URL.createObjectURL(writeSavesFile(saves)), download: "halfseek-saves.json" }).click();
}

/** @param {File} file */
async function importSaves(file) {
  const saves = await readSavesFile(file);
  if (!saves) return tell("not-saves");
  if (storage.recallSaves().size && !confirm(element("replace", HTMLElement).textContent)) return;
  const kept = [...saves].every(([name, text]) => storage.rememberSave(name, text));
  tell(kept ? "imported" : "saves-refused");
}

/** @type {(id: string, use: (file: File) => Promise<void>) => void} */
function onFileChosen(id, use) {
  const input = element(id, HTMLInputElement);
  input.addEventListener("change", async () => {
    tell();
    if (input.files?.length) await use(input.files[0]);
    input.value = ""; // or the same file could not be chosen again
  });
}

onFileChosen("open-deck", openDeck);
onFileChosen("import", importSaves);
element("close-deck", HTMLElement).addEventListener("click", () => useDeck(null));
element("export", HTMLElement).addEventListener("click", exportSaves);
await Promise.all([translatePage(), downloadSite().then(describe), describeDeck()]);
await addFont((await downloadBundle("ui-drawings.bin")).get("font.ttf"));
