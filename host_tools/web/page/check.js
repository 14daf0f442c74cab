/** A plain script and no module, in old syntax, so that an old browser can run it and say what is wrong. */

if (
  !(
    window.WebAssembly &&
    window.DecompressionStream &&
    window.BroadcastChannel &&
    window.OffscreenCanvas &&
    "roundRect" in Path2D.prototype
  )
) {
  document.documentElement.classList.add("too-old");
}
if (location.protocol === "file:") document.documentElement.classList.add("from-disk");
