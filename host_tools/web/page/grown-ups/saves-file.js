/** The file of saves that `halfseek restore` takes. `docs/formats.md` gives its layout. */

import { crc32 } from "../checksum.js";
import { fromBase64, isSave } from "../storage.js";

const FORMAT = "halfseek-saves";
const VERSION = 1;
const MAX_BYTES = 1 << 20;
const CHECKSUM_BYTES = 4;

/** @param {Map<string, string>} saves each in base64, by its name */
export function writeSavesFile(saves) {
  const files = Object.fromEntries([...saves].filter(([, text]) => isSound(text)));
  return new Blob([JSON.stringify({ format: FORMAT, version: VERSION, files })], {
    type: "application/json",
  });
}

/**
 * Gives both copies of each save, or nothing if the file is not whole. A copy that the file lacks
 * comes as an empty one, so that ours is not taken for the newer.
 * @param {File} file
 */
export async function readSavesFile(file) {
  const whole = await new Response(file.slice(0, MAX_BYTES)).json().catch(() => null);
  if (whole?.format !== FORMAT || whole.version !== VERSION) return undefined;
  /** @type {Map<string, string>} */
  const saves = new Map();
  for (const name of Object.keys(whole.files ?? {}).filter(isSave)) {
    const copies = ["0", "1"].map((copy) => name.slice(0, -1) + copy);
    if (!copies.some((copy) => isSound(whole.files[copy]))) return undefined;
    for (const copy of copies) saves.set(copy, isSound(whole.files[copy]) ? whole.files[copy] : "");
  }
  return saves.size ? saves : undefined;
}

/** @param {unknown} text */
function isSound(text) {
  const bytes = fromBase64(String(text));
  const body = bytes.subarray(CHECKSUM_BYTES);
  return body.length > 0 && crc32(body) === new DataView(bytes.buffer).getUint32(0, true);
}
