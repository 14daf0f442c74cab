/** MicroPython, with the firmware's files and its hardware. `firmware/browser/` is the other side. */

import { outline } from "../drawing/pixels.js";
import { readScene } from "../drawing/scene.js";

/** @import { Scene } from "../drawing/scene.js" */

/**
 * What the firmware is wired to.
 * @typedef {object} Wiring
 * @property {(hz: number, duty: number) => void} buzz
 * @property {(percent: number) => void} light
 * @property {(scene: Scene) => void} show
 * @property {(frame: Uint8Array<ArrayBuffer>) => void} send
 * @property {Uint8Array[]} inbox frames that have come, oldest first
 */

/**
 * The functions of `firmware/browser/handheld.py`.
 * @typedef {object} Calls
 * @property {(wishes: string) => void} start
 * @property {(keys: number) => number} tick
 * @property {() => void} show
 * @property {(method: string, ...numbers: number[]) => void} finger
 * @property {(calm: boolean) => void} set_calm
 * @property {() => void} save
 * @property {() => string} observe
 * @property {(width: number) => number} card_size_for
 */

/** @typedef {Awaited<ReturnType<typeof loadFirmware>>} Firmware */

// What `tick` answers.
export const LINKED = 1;
export const AT_REST = 2;
export const TURNS = 4;
export const BUSY = 8;

export const DECK_PACK = "halfseek-data/deck.pack";

const HEAP_BYTES = 2 << 20;
const DEVICE_MAJOR = 64;
const WASM = "micropython.wasm";
const RUNTIME = "../runtime/micropython.mjs";

/**
 * @param {Promise<Map<string, Uint8Array<ArrayBuffer>>>} flash the files, and MicroPython itself
 * @param {Wiring} wiring
 */
export async function loadFirmware(flash, wiring) {
  const { loadMicroPython } = await import(RUNTIME);
  const files = await flash;
  const url = URL.createObjectURL(new Blob([files.get(WASM) ?? ""], { type: "application/wasm" }));
  const python = await loadMicroPython({ url, heapsize: HEAP_BYTES });
  URL.revokeObjectURL(url);
  files.delete(WASM);
  const { FS } = python;

  /** @type {(path: string, bytes: Uint8Array) => void} */
  const write = (path, bytes) => {
    FS.mkdirTree(`/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(path, bytes);
  };
  /** @type {(folder: string) => Map<string, Uint8Array>} */
  const readFolder = (folder) => {
    const names = /** @type {string[]} */ (FS.analyzePath(folder).exists ? FS.readdir(folder) : []);
    const files = names.filter((name) => !name.startsWith("."));
    return new Map(files.map((name) => [name, FS.readFile(`${folder}/${name}`)]));
  };

  for (const [path, bytes] of files) write(path, bytes);
  plugIn(FS, wiring);
  python.registerJsModule("page", {
    buzz: wiring.buzz,
    light: wiring.light,
    next_frame_bytes: () => wiring.inbox[0]?.length ?? 0,
    random_byte: () => crypto.getRandomValues(new Uint8Array(1))[0],
  });
  const module = python.pyimport("browser.handheld");
  // Each look-up through the module would make a new proxy.
  const { start, tick, show, finger, set_calm, save, observe, card_size_for } = module;
  /** @type {Calls} */
  const calls = { start, tick, show, finger, set_calm, save, observe, card_size_for };
  return { ...calls, write, readFolder };
}

/**
 * Make the files under /dev.
 * @param {{ makedev: Function, registerDevice: Function, mkdev: Function }} FS Emscripten's
 * @param {Wiring} wiring
 */
function plugIn(FS, wiring) {
  /** @type {Map<number, Int32Array>} The shape behind each run of spans, by the run's place. */
  const shapes = new Map();
  let shape = new Int32Array();
  /** @type {Uint8Array<ArrayBuffer> | null} A scene comes in two writes: this, then the store. */
  let list = null;
  /** The store as it was for the last scene. The one copy is used again, to spare the garbage collector. */
  let store = new Uint8Array();

  /** @typedef {(bytes: Uint8Array<ArrayBuffer>) => void} Transfer */
  /** @type {Record<string, { write: Transfer, read?: Transfer }>} */
  const devices = {
    scene: {
      write(bytes) {
        if (list) {
          if (store.length !== bytes.length) store = new Uint8Array(bytes.length);
          store.set(bytes);
          wiring.show(readScene(list, store, new Map(shapes)));
        }
        list = list ? null : bytes.slice();
      },
    },
    outline: {
      write(bytes) {
        shape = new Int32Array(bytes.slice().buffer);
        for (const at of shapes.keys()) if (at > shape[0] && at < shape[0] + 4 * shape[2]) shapes.delete(at);
        shapes.set(shape[0], shape);
      },
      read: (spans) => outline(shape, spans),
    },
    radio: {
      write: (frame) => wiring.send(frame.slice()),
      read: (frame) => frame.set(wiring.inbox.shift() ?? []),
    },
  };

  /** @type {(transfer?: Transfer) => (stream: unknown, heap: Int8Array<ArrayBuffer>, at: number, length: number) => number} */
  const inPlace = (transfer) => (_stream, heap, at, length) => {
    transfer?.(new Uint8Array(heap.buffer, at, length));
    return length;
  };
  Object.entries(devices).forEach(([name, { write, read }], minor) => {
    const number = FS.makedev(DEVICE_MAJOR, minor);
    FS.registerDevice(number, { write: inPlace(write), read: inPlace(read) });
    FS.mkdev(`/dev/${name}`, number);
  });
}
