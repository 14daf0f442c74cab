/** Requests to the studio's server, and the shapes of its answers: see `routes.py` and `view.py`. */

/** @import { Point } from "./dom.js" */
/**
 * @typedef {{ name: string, half: string, depth: number }} Item `depth` is a share of its length
 * @typedef {{ at: Point, angle: number, keep: "left" | "right", bends: Point[] }} Cut
 * @typedef {{ radius: number, points: Point[] }} Rub
 * @typedef {{ name: string, cut: Cut | null, rubs: Rub[] }} Edits
 * @typedef {{ id: string, item: Item | null, edits: Edits, warning: string }} Drawing
 * @typedef {{ item: Item, x: number, y: number, angle: number, length: number, flip: boolean }} Half
 * @typedef {{ kind: string, half: number | null, message: string, where: string | null }} Fault
 *
 * @typedef {object} Card
 * @property {string} key
 * @property {string} name
 * @property {string} background
 * @property {string} under
 * @property {string} over
 * @property {Half[]} halves
 * @property {Fault[]} faults
 *
 * @typedef {object} Deck
 * @property {string} stamp changes whenever the deck does
 * @property {string} name
 * @property {Drawing[]} drawings
 * @property {Item[]} others
 * @property {Card[]} cards
 * @property {string[]} problems
 *
 * @typedef {object} Job
 * @property {number} id
 * @property {string} title
 * @property {boolean} is_long
 * @property {boolean} is_cancelled
 * @property {"waiting" | "working" | "done" | "failed" | "cancelled"} state
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {string[]} notes
 * @property {string} link
 *
 * @typedef {object} State
 * @property {Deck | null} deck
 * @property {Job[]} jobs
 * @property {number} waiting pictures in the inbox
 * @property {boolean} canUndo
 * @property {{ url: string, code: string } | null} phones
 *
 * @typedef {object} Choices
 * @property {string} folder
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} boards
 * @property {Point} glass its length and depth
 */

const MAX_PICTURE_BYTES = 50_000_000;

/** Something that the user should be told, in words that they can act on. */
export class Refusal extends Error {}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] a file, or values to send as JSON
 */
export async function ask(method, path, body) {
  const response = await fetch(`api/${path}`, {
    method,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Refusal("The studio is not answering. Is it still running on the computer?");
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/**
 * @param {File} file
 * @param {{ name?: string, mirrored?: string, more?: string }} about `more` says that others will follow
 */
export async function sendPicture(file, about = {}) {
  if (file.size > MAX_PICTURE_BYTES) throw new Refusal("it is larger than 50 MB. Save it smaller.");
  return ask("POST", `inbox?${new URLSearchParams({ file: file.name, ...about })}`, file);
}

/** @param {unknown} error */
export function reason(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
