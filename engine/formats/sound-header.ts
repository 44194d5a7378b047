// Reads a sound file's container. Its named imports keep the rest of mediabunny out of the download.
import { ADTS, BufferSource, FLAC, Input, MP3, MP4, OGG, WAVE } from "mediabunny";

export async function readHeader(bytes: Uint8Array) {
  const input = new Input({ source: new BufferSource(bytes), formats: [MP3, WAVE, OGG, FLAC, MP4, ADTS] });
  const track = await input.getPrimaryAudioTrack();
  if (!track) return undefined;
  return {
    format: (await input.getFormat()).name,
    seconds: await track.computeDuration(),
    channels: await track.getNumberOfChannels(),
    sampleRate: await track.getSampleRate(),
  };
}
