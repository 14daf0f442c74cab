/** The ways in which pictures get into the deck: chosen, dropped, sent from a phone or drawn. */

import { reason, sendPicture } from "../api.js";
import { counted, element, onClick } from "../dom.js";
import { isBusy, refresh, run, session, tell, wake, watch } from "../session.js";
import { openEasel } from "./easel.js";

const MOST_FILES = 100;
const LITTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$|__macosx$)/i;
const input = element("files", HTMLInputElement);
const invitation = element("invitation", HTMLDialogElement);
let lastBatch = Promise.resolve();

/** @param {File[]} files */
function send(files) {
  if (files.length > MOST_FILES) tell(`That is more than ${MOST_FILES} files. Choose only the drawings.`);
  else if (files.length) lastBatch = lastBatch.then(() => sendInTurn(files));
}

/** @param {File[]} files */
async function sendInTurn(files) {
  const sending = { done: 0, total: files.length, isCancelled: false };
  session.sending = sending;
  for (const file of files) {
    refresh();
    if (sending.isCancelled) break;
    await sendPicture(file, { more: "" }).catch((error) => tell(`Skipped ${file.name}: ${reason(error)}`));
    sending.done += 1;
  }
  session.sending = null;
  run("POST", "inbox/add");
}

/**
 * Stops once there are too many, so that dropping a whole disk is refused at once.
 * @param {FileSystemEntry[]} entries
 * @param {File[]} found
 */
async function filesIn(entries, found = []) {
  for (const entry of entries) {
    if (found.length > MOST_FILES || LITTER.test(entry.name)) continue;
    try {
      if (entry.isFile) {
        found.push(await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)));
        continue;
      }
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const more = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let batch = await more(); batch.length; batch = await more()) await filesIn(batch, found);
    } catch {
      tell(`Skipped ${entry.name}: it cannot be read.`);
    }
  }
  return found;
}

onClick("choose", () => input.click());
input.addEventListener("change", () => {
  send([...(input.files ?? [])]);
  input.value = "";
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  location.hash = "drawings";
  const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  send(entries.length ? await filesIn(entries) : [...event.dataTransfer.files]);
});
addEventListener("paste", (event) => send([...(event.clipboardData?.files ?? [])]));

onClick("draw", () => openEasel(wake));
onClick("add-waiting", () => run("POST", "inbox/add"));
onClick("drop-waiting", () => run("DELETE", "inbox"));

let wantsInvitation = false;
onClick("invite", () => {
  wantsInvitation = true;
  run("POST", "phones");
});
onClick("shut-out", () => {
  invitation.close();
  run("DELETE", "phones");
});

watch(() => {
  const { waiting, phones } = session.state;
  element("waiting", HTMLElement).hidden = !waiting || isBusy();
  element("waiting-count", HTMLElement).textContent = `Not yet added: ${counted(waiting, "picture")}.`;
  element("invite", HTMLElement).classList.toggle("open", phones !== null);
  if (phones && wantsInvitation) {
    wantsInvitation = false;
    element("qr", HTMLImageElement).src = phones.code;
    element("phone-address", HTMLElement).textContent = phones.url;
    invitation.showModal();
  }
});
