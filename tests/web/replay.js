/** Runs in the site's page: it replays a recording on a firmware of its own, as fast as it can. */

/**
 * For each sample, the checksum of the true pixels, and how the sharp drawing differs from them.
 * @param {{ width: number, options: object, keys: number[], samples: number[], compared: number[] }} recording
 */
export async function replay({ width, options, keys, samples, compared }) {
  const load = (/** @type {string} */ path) => import(new URL(path, location.href).href);
  const { crc32 } = await load("checksum.js");
  const { download, downloadBundle } = await load("download.js");
  const { Drawings } = await load("drawing/drawings.js");
  const { addFont, newPen } = await load("drawing/layers.js");
  const { compose } = await load("drawing/pixels.js");
  const { SharpPainter } = await load("drawing/sharp.js");
  const { DECK_PACK, loadFirmware } = await load("handheld/firmware.js");

  const drawings = new Drawings();
  const ui = await downloadBundle("ui-drawings.bin");
  await addFont(ui.get("font.ttf"));
  for (const json of [ui.get("drawings.json"), ...(await downloadBundle("card-drawings.bin")).values()]) {
    drawings.add(json);
  }
  const pen = newPen(3 * width, 3 * 240);
  const painter = new SharpPainter(pen, drawings);

  let scene;
  const unused = () => {};
  const show = (/** @type {unknown} */ shown) => {
    scene = shown;
  };
  const wiring = { buzz: unused, light: unused, send: unused, inbox: [], show };
  const firmware = await loadFirmware(downloadBundle("firmware.bin"), wiring);
  firmware.write(DECK_PACK, new Uint8Array(await (await download(`deck-${width}.pack`)).arrayBuffer()));
  firmware.start(JSON.stringify({ id: 1, width, options, languages: [], calm: false, fingers: false }));

  const [checksums, pictures] = [[], []];
  for (const [tick, held] of keys.entries()) {
    firmware.tick(held);
    if (!samples.includes(tick)) continue;
    firmware.show();
    checksums.push(crc32(compose(scene).data));
    if (!compared.includes(tick)) continue;
    await painter.paint(scene);
    painter.paint(scene);
    pictures.push(pen.canvas.toDataURL());
  }
  return { checksums, pictures, blocky: drawings.blocky };
}
