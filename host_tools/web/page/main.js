/** The game's page: it joins the parts, and minds the buttons round the screen. */

import { downloadBundle, downloadSite } from "./download.js";
import { Drawings } from "./drawing/drawings.js";
import { addFont } from "./drawing/layers.js";
import { HEIGHT } from "./drawing/scene.js";
import { Screen } from "./drawing/screen.js";
import { element } from "./elements.js";
import { Controls } from "./handheld/controls.js";
import { followFingers } from "./handheld/fingers.js";
import { loadFirmware, TURNS } from "./handheld/firmware.js";
import { deckSource, Handheld, NARROW, WIDE } from "./handheld/handheld.js";
import { chooseSenderId, Link } from "./handheld/link.js";
import { Sound } from "./handheld/sound.js";
import { recall, remember } from "./storage.js";
import { translatePage } from "./words.js";

const WIDE_ENOUGH = 1.15; // the shape of a window that suits the wide layout
const HOLD_MS = 1200;
const NOTICE_MS = 9000;

const { body } = document;
const canvas = element("screen", HTMLCanvasElement);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const drawings = new Drawings();
const screen = new Screen(canvas, element("overlay", HTMLElement), drawings);
const sound = new Sound();

/** @type {(word: string, error?: unknown) => void} */
function tell(word, error) {
  const notice = element(word, HTMLElement);
  notice.hidden = false;
  if (error) {
    console.error(error);
    sound.sleep();
    body.dataset.state = "stopped";
  } else setTimeout(() => notice.toggleAttribute("hidden", true), NOTICE_MS);
}

/** @type {(id: string, onChange: (on: boolean) => void) => void} A button that stays in, and is remembered. */
function makeSwitch(id, onChange) {
  const button = element(id, HTMLButtonElement);
  /** @param {boolean} on */
  const set = (on) => {
    button.setAttribute("aria-pressed", String(on));
    onChange(on);
  };
  set(recall(id) === "true");
  button.addEventListener("click", (event) => {
    const on = button.getAttribute("aria-pressed") !== "true";
    remember(id, String(on));
    set(on);
    if (event.detail) button.blur();
  });
}

/** A finger must stay on the way to the grown-ups' page, which small children seldom do. */
function guardGrownUpsLink() {
  const link = element("grown-ups", HTMLAnchorElement);
  let touched = false;
  let timer = 0;
  link.addEventListener("pointerdown", (event) => {
    touched = event.pointerType !== "mouse";
    if (!touched) return;
    link.classList.add("held");
    tell("hold-it");
    timer = setTimeout(() => location.assign(link.href), HOLD_MS);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    link.addEventListener(type, () => {
      link.classList.remove("held");
      clearTimeout(timer);
    });
  }
  link.addEventListener("click", (event) => touched && event.detail && event.preventDefault());
}

function keepThePageStill() {
  // Safari zooms whatever the page's head asks, and any browser does for the wheel with Ctrl.
  for (const type of ["contextmenu", "dragstart", "gesturestart", "touchmove", "wheel"]) {
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}

/** @param {Map<string, Uint8Array<ArrayBuffer>>} files */
async function loadInterface(files) {
  await addFont(files.get("font.ttf"));
  drawings.add(files.get("drawings.json"));
}

async function start() {
  const site = downloadSite();
  const link = new Link();
  const deckFor = deckSource(site);
  const bestWidth = () => (innerWidth > WIDE_ENOUGH * innerHeight ? WIDE : NARROW);
  const light = (/** @type {number} */ percent) => body.classList.toggle("dim", percent < 100);
  const wiring = { buzz: sound.buzz, light, show: screen.show, send: link.send, inbox: link.inbox };
  const [firmware, id] = await Promise.all([
    loadFirmware(downloadBundle("firmware.bin"), wiring),
    chooseSenderId(),
    downloadBundle("ui-drawings.bin").then(loadInterface),
    deckFor(bestWidth()),
  ]);

  // The same address with ?seed=7 gives the same game, as the simulator's --seed does.
  const seed = new URLSearchParams(location.search).get("seed")?.match(/^\d{1,9}$/);
  const options = seed ? { seed: Number(seed) } : {};
  const controls = new Controls(() => firmware.finger("show_fingers", 0));
  const handheld = new Handheld(firmware, deckFor, {
    keys: () => controls.read(),
    bestWidth,
    wishes: () => ({
      id,
      options,
      languages: navigator.languages,
      calm: calm.matches,
      fingers: screen.sharp,
    }),
    onNews: (news) => body.classList.toggle("turns", Boolean(news & TURNS)),
    onTrouble: tell,
  });
  await handheld.switchOn();
  makeSwitch("handheld", (on) => {
    screen.sharp = !on;
    body.classList.toggle("handheld", on);
    firmware.finger("show_fingers", Number(!on));
    screen.repaint();
  });
  followFingers(canvas, () => ({ width: handheld.width, height: HEIGHT }), firmware.finger);
  calm.addEventListener("change", () => firmware.set_calm(calm.matches));
  document.addEventListener("visibilitychange", () =>
    document.hidden ? sound.sleep() : link.inbox.splice(0),
  );
  await screen.painted;
  handheld.run();
  body.dataset.state = "playing";
  performance.mark("title");
  if (!remember("checked", "yes")) tell("storage-refused");
  if ((await site).relay) link.useRelay();
  return { handheld, firmware, screen, drawings };
}

/** What can wait until the title is on show. Without it the game still plays. */
async function finish() {
  for (const json of (await downloadBundle("card-drawings.bin")).values()) drawings.add(json);
  screen.repaint();
  performance.mark("sharp");
  await navigator.serviceWorker?.register("offline.js");
}

if (!document.documentElement.className) {
  keepThePageStill();
  guardGrownUpsLink();
  translatePage().catch(console.warn);
  makeSwitch("mute", (on) => {
    sound.muted = on;
    sound.buzz(0, 0);
  });
  addEventListener("keydown", (event) => {
    if (event.code === "KeyM" && !event.repeat) element("mute", HTMLElement).click();
  });
  for (const button of document.querySelectorAll(".again"))
    button.addEventListener("click", () => location.reload());
  // Back from the grown-ups' page, there may be another deck or other saves.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  start().then(
    (game) => {
      Object.assign(globalThis, { game }); // for the console, the tests and the benchmark
      finish().catch(console.warn);
    },
    (error) => tell("not-loaded", error),
  );
}
