/** A worker. A hidden tab's own timers nearly stop, and a linked game must not. */

const TICK_MS = 16;
let timer = 0;

addEventListener("message", ({ data: running }) => {
  clearInterval(timer);
  if (running) timer = setInterval(() => postMessage(null), TICK_MS);
});
