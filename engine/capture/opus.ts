// Encodes Opus with libopus, since not every browser that encodes video encodes audio.

import { Application, createEncoder } from "libopus-wasm";
import { EncodedAudioPacketSource, EncodedPacket, type Output } from "mediabunny";
import { SAMPLE_RATE } from "../audio/voice.ts";
import type { SampleSink } from "./soundtrack.ts";

/** Samples of each channel in a packet: 20 ms. */
const PACKET = 960;

/** The identification header of RFC 7845, for stereo. */
function opusHead(preSkip: number): Uint8Array {
  const head = Uint8Array.of(...new TextEncoder().encode("OpusHead"), 1, 2, ...new Uint8Array(9));
  const view = new DataView(head.buffer);
  view.setUint16(10, preSkip, true);
  view.setUint32(12, SAMPLE_RATE, true);
  return head;
}

/** The track ends once it has been given `length` samples. */
export async function addOpusTrack(output: Output, length: number, bitrate: number): Promise<SampleSink> {
  const encoder = await createEncoder({
    application: Application.Audio,
    channels: 2,
    sampleRate: SAMPLE_RATE,
    frameSize: PACKET,
    bitrate,
  });
  const preSkip = encoder.getLookahead();
  const decoderConfig = { codec: "opus", numberOfChannels: 2, sampleRate: SAMPLE_RATE, description: opusHead(preSkip) };
  const source = new EncodedAudioPacketSource("opus");
  output.addAudioTrack(source);
  const pending = new Float32Array(2 * PACKET);
  let [given, filled, start] = [0, 0, -preSkip];

  async function encodePending(): Promise<void> {
    const data = encoder.encodeFloat(pending.fill(0, filled));
    const packet = new EncodedPacket(data, "key", start / SAMPLE_RATE, Math.min(PACKET, length - start) / SAMPLE_RATE);
    [filled, start] = [0, start + PACKET];
    await source.add(packet, { decoderConfig });
  }

  return async (samples) => {
    for (const sample of samples) {
      pending[filled++] = sample;
      if (filled === pending.length) await encodePending();
    }
    if ((given += samples.length / 2) < length) return;
    // Silence pushes out what the encoder's delay holds back.
    while (start < length) await encodePending();
    encoder.free();
  };
}
