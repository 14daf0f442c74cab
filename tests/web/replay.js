/** Runs in the game's page: it takes the firmware from the page's loop, and replays a recording on it. */

/**
 * It stops at each tick that is compared, with that on show. It ends with each sample's checksum.
 * @param {any} game as `main.js` makes it
 * @param {{ width: number, options: object, keys: number[], samples: number[], compared: number[] }} recording
 */
export async function* replay({ handheld, firmware, screen }, { width, options, keys, samples, compared }) {
  const load = (/** @type {string} */ path) => import(new URL(path, location.href).href);
  const { crc32 } = await load("checksum.js");
  const { compose } = await load("drawing/pixels.js");

  handheld.stop();
  firmware.start(JSON.stringify({ id: 1, width, options, languages: [], calm: false, fingers: false }));
  const checksums = [];
  for (const [tick, held] of keys.entries()) {
    firmware.tick(held);
    // The tick before is shown too, so that what moves is in the overlay.
    if (!samples.includes(tick) && !compared.includes(tick + 1)) continue;
    firmware.show();
    await screen.painted;
    if (samples.includes(tick)) checksums.push(crc32(compose(screen.scene).data));
    if (compared.includes(tick)) yield;
  }
  return checksums;
}
