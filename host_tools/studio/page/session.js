/** What the server last said, kept up to date, and the one way to ask it for work. */

/** @import { Choices, Job, State } from "./api.js" */
import { ask, reason } from "./api.js";

const BUSY_POLL_MS = 250;
const IDLE_POLL_MS = 1500;

/** @type {Choices} */
export const choices = await ask("GET", "choices");

export const session = {
  /** @type {State} */
  state: { deck: null, jobs: [], waiting: 0, canUndo: false, phones: null },
  /** Why the server cannot be reached, if it cannot. */
  trouble: "",
  /** Requests whose jobs have not finished. Until there are none, the page knows more than `state`. */
  pending: 0,
  /** @type {string[]} what the page itself has to say */
  notes: [],
  /** @type {{ done: number, total: number, isCancelled: boolean } | null} */
  sending: null,
};

/** @type {Set<() => void>} */
const watchers = new Set();
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();
let endSleep = () => {};

/** @param {() => void} watcher is called whenever anything may have changed */
export function watch(watcher) {
  watchers.add(watcher);
}

export function refresh() {
  for (const watcher of watchers) watcher();
}

/** Ask for the state now, rather than at the next poll. */
export function wake() {
  endSleep();
}

/** @param {Job} job */
export function isFinished(job) {
  return job.state !== "waiting" && job.state !== "working";
}

export function isBusy() {
  return session.pending > 0 || session.sending !== null || !session.state.jobs.every(isFinished);
}

/** @param {string} note */
export function tell(note) {
  if (!session.notes.includes(note)) session.notes.push(note);
  refresh();
}

/**
 * Requests reach the server in the order in which they were made. A refusal is shown.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Job | undefined>} the job that it started, once that has succeeded
 */
export async function run(method, path, body) {
  session.pending += 1;
  refresh();
  const request = lastRequest.then(() => ask(method, path, body));
  lastRequest = request.catch(() => {});
  try {
    const { job } = await request;
    const end = job ? finished(job) : undefined;
    wake();
    return await end;
  } catch (error) {
    tell(reason(error));
  } finally {
    session.pending -= 1;
    refresh();
  }
}

export async function keepUpToDate() {
  for (;;) {
    let isWoken = false;
    endSleep = () => {
      isWoken = true;
    };
    try {
      session.state = await ask("GET", "state");
      session.trouble = "";
    } catch (error) {
      session.trouble = reason(error);
    }
    refresh();
    if (isWoken) continue;
    await new Promise((resolve) => {
      endSleep = () => resolve(undefined);
      setTimeout(endSleep, isBusy() ? BUSY_POLL_MS : IDLE_POLL_MS);
    });
  }
}

/**
 * @param {number} id
 * @returns {Promise<Job | undefined>}
 */
function finished(id) {
  return new Promise((resolve) => {
    const look = () => {
      const job = session.state.jobs.find((each) => each.id === id);
      if (!session.trouble && !(job && isFinished(job))) return;
      watchers.delete(look);
      resolve(job?.state === "done" ? job : undefined);
    };
    watch(look);
  });
}
