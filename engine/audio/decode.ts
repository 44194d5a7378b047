// Decodes an audio file for the offline mix, with the decoder that live play uses.

import { SAMPLE_RATE, type Pcm } from "./voice.ts";

export const undecodable = (name: string): Error => new Error(`${name}: it is not audio that this browser can play.`);

export async function decodeAudio(name: string, bytes: Uint8Array): Promise<Pcm> {
  // Decoding detaches the buffer that it is given.
  const decoding = new OfflineAudioContext(2, 1, SAMPLE_RATE).decodeAudioData(new Uint8Array(bytes).buffer);
  let buffer = await decoding.catch(() => Promise.reject(undecodable(name)));
  if (buffer.numberOfChannels > 2) {
    const stereo = new OfflineAudioContext(2, buffer.length, SAMPLE_RATE);
    const source = new AudioBufferSourceNode(stereo, { buffer });
    source.connect(stereo.destination);
    source.start();
    buffer = await stereo.startRendering();
  }
  return Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
}
