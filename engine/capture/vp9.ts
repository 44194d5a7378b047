// Firefox's VP9 key frames say that their colour space is unknown, and players believe that over the container.

/** The top six bits of a frame: the marker, profile 0, not a repeat, and a key frame. */
const PROFILE_0_KEY_FRAME = 0b100000;
/** The colour space is in the top three bits of this byte, after the sync code. */
const COLOR_BYTE = 4;
const [UNKNOWN, BT_709] = [0, 2];

export function tagAsBt709(frame: Uint8Array): void {
  if (frame[0] >> 2 === PROFILE_0_KEY_FRAME && frame[COLOR_BYTE] >> 5 === UNKNOWN) frame[COLOR_BYTE] |= BT_709 << 5;
}
