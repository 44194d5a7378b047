// Describes a sound file. The browser decodes its samples.

/** Sound is decoded whole, at 23 MB a minute. */
const MAX_SOUND_MINUTES = 20;

const clockTime = (seconds: number) =>
  `${Math.floor(Math.round(seconds) / 60)}:${String(Math.round(seconds) % 60).padStart(2, "0")}`;

export async function describeSound(file: string, bytes: Uint8Array) {
  const { readHeader } = await import("./sound-header.ts");
  const header = await readHeader(bytes).catch(() => undefined);
  if (!header?.seconds) throw new Error(`${file}: it is damaged, or holds no MP3, WAV, Ogg, FLAC or M4A sound.`);
  if (header.seconds > 60 * MAX_SOUND_MINUTES)
    throw new Error(
      `${file}: it lasts ${clockTime(header.seconds)}, and a sound lasts at most ${MAX_SOUND_MINUTES} minutes. Trim it first.`,
    );
  return { file, kind: "sound", ...header };
}

export const soundLine = ({
  format,
  seconds,
  channels,
  sampleRate,
}: Awaited<ReturnType<typeof describeSound>>): string =>
  `${format} sound, ${clockTime(seconds)} long, ${["mono", "stereo"][channels - 1] ?? `${channels} channels`} at ${sampleRate / 1000} kHz.`;
