/** The site's own files, as `host_tools/web/site.py` writes them. */

/**
 * @typedef {{ title: string, language: string, file: string }} Download
 *
 * @typedef {object} Site
 * @property {boolean} [relay] whether the server links its pages
 * @property {string} [join] the QR code that lets another phone in
 * @property {Record<string, string>} decks the pack for each width of panel
 * @property {Record<string, string[]>} rules each language's pages
 * @property {Download[]} cards
 * @property {Download[]} images
 */

/** @param {string} path */
export async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @returns {Promise<Site>} */
export async function downloadSite() {
  return (await download("site.json")).json();
}

/**
 * Several files in one, deflated here because not every host does that. See `bundle.py`.
 * @param {string} path
 */
export async function downloadBundle(path) {
  const inflated = (await download(path)).body?.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (const [name, size] of Object.entries(sizes)) {
    files.set(name, bytes.subarray(at, at + size));
    at += size;
  }
  return files;
}
