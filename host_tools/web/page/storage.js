/** What the browser keeps for us: the saves, a few choices, and a deck that was opened. It may refuse. */

const PREFIX = "halfseek/";
const SAVES = "saves/";
const SAVE_NAME = /^[\w-]{1,64}\.[01]$/;

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @type {(key: string, place?: Place) => string | null} */
export function recall(key, place = "localStorage") {
  try {
    return window[place].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string, place?: Place) => boolean} False if it was refused. */
export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export const isSave = (name) => SAVE_NAME.test(name);

/** Each file of the firmware's folder of saves, in base64. */
export function recallSaves() {
  /** @type {Map<string, string>} */
  const saves = new Map();
  try {
    for (const [key, value] of Object.entries(localStorage)) {
      const name = key.slice((PREFIX + SAVES).length);
      if (key.startsWith(PREFIX + SAVES) && isSave(name)) saves.set(name, value);
    }
  } catch {
    // Storage is refused, which the first write will find out and tell.
  }
  return saves;
}

/** @type {(name: string, base64: string) => boolean} */
export const rememberSave = (name, base64) => remember(SAVES + name, base64);

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** @param {string} text what is not base64 gives no bytes, which the firmware takes for a damaged save */
export function fromBase64(text) {
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

/** @typedef {{ name: string, bytes: Uint8Array }} OpenedDeck */

/** @returns {Promise<OpenedDeck | undefined>} */
export async function recallDeck() {
  // Most players never open one, and need not wait for the database.
  return recall("deck") ? inDatabase((store) => store.get("deck")).catch(() => undefined) : undefined;
}

/** @param {OpenedDeck | null} deck null goes back to the site's own */
export async function rememberDeck(deck) {
  await inDatabase((store) => (deck ? store.put(deck, "deck") : store.delete("deck")));
  if (!remember("deck", deck ? "opened" : "")) throw new Error("storage is refused");
}

/** @type {(ask: (store: IDBObjectStore) => IDBRequest) => Promise<OpenedDeck | undefined>} */
function inDatabase(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("halfseek");
    opening.onupgradeneeded = () => opening.result.createObjectStore("decks");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("decks", "readwrite");
      const request = ask(transaction.objectStore("decks"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}
