// The CRC-32 of PNG and zip, four bytes a step. fflate neither checks nor exports it.

const TABLE = new Int32Array(4 * 256);
for (let i = 0; i < TABLE.length; i++) {
  let crc = i < 256 ? i : TABLE[i - 256];
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  TABLE[i] = crc;
}

/** As a signed 32-bit integer. */
export function crc32(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [crc, at] = [-1, 0];
  for (; at + 4 <= bytes.length; at += 4) {
    crc ^= view.getInt32(at, true);
    crc =
      TABLE[768 + (crc & 255)] ^
      TABLE[512 + ((crc >>> 8) & 255)] ^
      TABLE[256 + ((crc >>> 16) & 255)] ^
      TABLE[crc >>> 24];
  }
  for (; at < bytes.length; at++) crc = TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}
