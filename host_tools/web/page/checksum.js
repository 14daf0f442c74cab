const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/**
 * As `zlib.crc32`.
 * @param {Uint8Array} bytes
 * @param {number} before the checksum of what came before them
 */
export function crc32(bytes, before = 0) {
  let remainder = ~before;
  for (let at = 0; at < bytes.length; at++)
    remainder = TABLE[(remainder ^ bytes[at]) & 255] ^ (remainder >>> 8);
  return ~remainder >>> 0;
}
