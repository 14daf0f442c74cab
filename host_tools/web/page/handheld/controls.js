/** The keyboard, gamepads and the page's own buttons, as the handheld's eight keys. */

/** @type {Record<string, number>} As in `hw/keys.py`. */
const KEYS = { up: 1, down: 2, left: 4, right: 8, a: 16, b: 32, x: 64, y: 128 };
const { up, down, left, right, a, b, x, y } = KEYS;

/** @type {Record<string, number>} Codes name a key's place, so they suit every layout. */
const KEYBOARD = {
  ...{ ArrowUp: up, ArrowDown: down, ArrowLeft: left, ArrowRight: right },
  ...{ Space: a, Enter: a, NumpadEnter: a, KeyA: a, Escape: b, Backspace: b, KeyB: b },
  ...{ KeyX: x, KeyC: y, KeyY: y },
};
/** By a button's number in the standard mapping. The shoulders turn the mirror too. */
const GAMEPAD = [a, b, x, y, x, y, 0, 0, 0, 0, 0, 0, up, down, left, right];
const PUSHED = 0.5;
const STILL_PUSHED = 0.35; // lower, so that a thumb resting on the threshold does not chatter
const PAD_DEAD_ZONE = 0.14;

export class Controls {
  /** @type {Map<string | number, number>} What each keyboard key or finger holds down. */
  #holding = new Map();
  /** A tap can begin and end between two ticks. */
  #tapped = 0;
  #gamepads = 0;

  /** @param {() => void} onRealKey called for a key of the keyboard or a gamepad */
  constructor(onRealKey) {
    this.onRealKey = onRealKey;
    addEventListener("keydown", (event) => {
      const key = KEYBOARD[event.code];
      // Someone who has tabbed to a button means to press that.
      const forButton = key === a && document.activeElement?.matches("a, button");
      if (!key || forButton || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#hold(event.code, key);
      onRealKey();
    });
    addEventListener("keyup", (event) => this.#holding.delete(event.code));
    addEventListener("blur", () => this.#holding.clear());
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#holding.delete(event.pointerId));
    }
    for (const button of document.querySelectorAll("button")) this.#wireButton(button);
  }

  /** The keys that are down for this tick. */
  read() {
    let keys = this.#tapped | this.#readGamepads();
    this.#tapped = 0;
    for (const key of this.#holding.values()) keys |= key;
    return keys;
  }

  /** @param {HTMLButtonElement} button its `data-key` is a key's name, or "pad" for the four ways */
  #wireButton(button) {
    const name = button.dataset.key;
    if (!name) return;
    /** @param {PointerEvent} event */
    const press = (event) => this.#hold(event.pointerId, KEYS[name] ?? waysOnPad(button, event));
    button.addEventListener("pointerdown", press);
    button.addEventListener("pointermove", (event) => {
      if (name === "pad" && this.#holding.has(event.pointerId)) press(event);
    });
    button.addEventListener("click", (event) => {
      const byKeyboard = event.detail === 0;
      if (byKeyboard) this.#tapped |= KEYS[name] ?? 0;
    });
  }

  /** @type {(holder: string | number, keys: number) => void} */
  #hold(holder, keys) {
    this.#holding.set(holder, keys);
    this.#tapped |= keys;
  }

  #readGamepads() {
    let keys = 0;
    /** @type {(push: number, key: number) => number} */
    const lean = (push, key) => (push > (this.#gamepads & key ? STILL_PUSHED : PUSHED) ? key : 0);
    for (const gamepad of navigator.getGamepads?.() ?? []) {
      const [across = 0, along = 0] = gamepad?.axes ?? [];
      keys |= lean(-across, left) | lean(across, right) | lean(-along, up) | lean(along, down);
      GAMEPAD.forEach((key, button) => {
        if (gamepad?.buttons[button]?.pressed) keys |= key;
      });
    }
    if (keys & ~this.#gamepads) this.onRealKey();
    this.#gamepads = keys;
    return keys;
  }
}

/** @type {(pad: Element, event: PointerEvent) => number} */
function waysOnPad(pad, event) {
  const box = pad.getBoundingClientRect();
  const across = (event.clientX - box.left) / box.width - 0.5;
  const along = (event.clientY - box.top) / box.height - 0.5;
  const least = Math.max(PAD_DEAD_ZONE, Math.abs(across) / 2, Math.abs(along) / 2);
  const sideways = Math.abs(across) < least ? 0 : across < 0 ? left : right;
  return sideways | (Math.abs(along) < least ? 0 : along < 0 ? up : down);
}
