/** Fingers and the mouse on the screen, in the panel's pixels, for `halfseek/touch/pointer.py`. */

/** @typedef {{ x: number, y: number }} Point */

/**
 * The first finger points. A second one turns the mirror about the first, and any more are a palm.
 * @param {HTMLElement} screen
 * @param {() => { width: number, height: number }} panel
 * @param {(method: string, ...numbers: number[]) => void} tell
 */
export function followFingers(screen, panel, tell) {
  /** @type {Map<number, Point>} In the order that they came down. */
  const fingers = new Map();
  let toldDegrees = 0;

  /** @param {PointerEvent} event */
  function place(event) {
    const box = screen.getBoundingClientRect();
    const { width, height } = panel();
    const x = ((event.clientX - box.left) / box.width) * width;
    const y = ((event.clientY - box.top) / box.height) * height;
    fingers.set(event.pointerId, { x, y });
    return [Math.floor(x), Math.floor(y)];
  }

  function degreesBetween() {
    const [first, second] = fingers.values();
    return Math.round((Math.atan2(second.y - first.y, second.x - first.x) * 180) / Math.PI);
  }

  /** @param {PointerEvent} event */
  const isFirst = (event) => fingers.keys().next().value === event.pointerId;

  screen.addEventListener("pointerdown", (event) => {
    if (event.button || fingers.size === 2) return;
    screen.setPointerCapture(event.pointerId);
    const at = place(event);
    if (fingers.size === 1) tell("touch", ...at);
    else toldDegrees = degreesBetween();
  });
  screen.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const at = place(event);
    if (isFirst(event)) tell("drag", ...at);
    if (fingers.size === 2) {
      const degrees = degreesBetween();
      tell("twist", degrees - toldDegrees);
      toldDegrees = degrees;
    }
  });
  // It follows a lift, and also a touch that the system has taken away.
  screen.addEventListener("lostpointercapture", (event) => {
    if (isFirst(event)) {
      fingers.clear();
      tell("lift");
    }
    fingers.delete(event.pointerId);
  });
}
