/** The corner that shows work under way, and whatever finished work has to say. */

import { counted, element, html } from "./dom.js";
import { isFinished, refresh, run, session, watch } from "./session.js";

const tray = element("tray", HTMLDivElement);
/** Rows are kept while they last, so that a button is not replaced under a finger. */
const rows = /** @type {Map<string, HTMLElement>} */ (new Map());

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} title
 * @property {string[]} lines
 * @property {{ done: number, total: number }} [progress]
 * @property {boolean} [isBad]
 * @property {() => unknown} [close]
 */

watch(() => {
  // An open dialog lies over everything else, so the tray moves into it.
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (tray.parentElement !== home) home.append(tray);
  const wanted = [...ownRows(), ...jobRows()];
  for (const [key, row] of rows) {
    if (wanted.some((each) => each.key === key)) continue;
    row.remove();
    rows.delete(key);
  }
  for (const row of wanted) show(row);
});

/** @returns {Generator<Row>} */
function* ownRows() {
  const { trouble, notes, sending } = session;
  if (trouble) yield { key: "trouble", title: "No connection", lines: [trouble], isBad: true };
  if (notes.length) {
    const close = () => {
      session.notes = [];
      refresh();
    };
    yield { key: "notes", title: "Please note", lines: notes, isBad: true, close };
  }
  if (sending) {
    const close = () => {
      sending.isCancelled = true;
    };
    yield {
      key: "sending",
      title: `Sending ${counted(sending.total, "file")}`,
      lines: [],
      progress: sending,
      close,
    };
  }
}

/** @returns {Generator<Row>} */
function* jobRows() {
  for (const job of session.trouble ? [] : session.state.jobs) {
    const close = () => run("DELETE", `jobs/${job.id}`);
    if (isFinished(job) && job.notes.length) {
      const isBad = job.state === "failed";
      const title = `${job.title}: ${isBad ? "that did not work" : job.state}`;
      yield { key: `said ${job.id}`, title, lines: job.notes, isBad, close };
    } else if (!isFinished(job) && job.is_long) {
      const stage = job.is_cancelled ? "Stopping…" : job.stage || "Waiting…";
      yield { key: `job ${job.id}`, title: job.title, lines: [stage], progress: job, close };
    }
  }
}

/** @param {Row} row */
function show({ key, title, lines, progress, isBad, close }) {
  let row = rows.get(key);
  if (!row) {
    row = html("div", { className: isBad ? "row bad" : "row" }, html("b", {}, title), html("ul"));
    if (progress) row.append(html("progress", { ariaLabel: title }));
    if (close) row.append(html("button", { onclick: close }, progress ? "Cancel" : "OK"));
    rows.set(key, row);
    tray.append(row);
  }
  const list = row.querySelector("ul");
  if (list && list.textContent !== lines.join("")) {
    list.replaceChildren(...lines.map((line) => html("li", {}, line)));
  }
  const bar = row.querySelector("progress");
  if (progress?.total) bar?.setAttribute("value", String(progress.done / progress.total));
  else bar?.removeAttribute("value");
}
