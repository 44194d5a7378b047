// Encodes AAC with FFmpeg's encoder. Many browsers have none, and those that do differ in their delay.

import { registerAacEncoder } from "@mediabunny/aac-encoder";
import { AudioSample, AudioSampleSource, Quality, type Output } from "mediabunny";
import { SAMPLE_RATE } from "../audio/voice.ts";
import type { SampleSink } from "./soundtrack.ts";

/** Samples of each channel in a packet. */
const PACKET = 1024;
/** For the encoder's delay, and its padding of the last packet. */
const SPARE_PACKETS = 4;

/** `length` is how many samples it will be given. */
export function addAacTrack(output: Output, length: number, bitrate: number): SampleSink {
  registerAacEncoder();
  const source = new AudioSampleSource({
    codec: "aac",
    quality: new Quality({ bitrate }),
    // The padding of the last packet must not lengthen the film.
    onEncodedPacket(packet) {
      const left = Math.max(0, length / SAMPLE_RATE - packet.timestamp);
      Object.assign(packet, { duration: Math.min(packet.duration, left) });
    },
  });
  output.addAudioTrack(source, { maximumPacketCount: Math.ceil(length / PACKET) + SPARE_PACKETS });
  let given = 0;
  return (data) => {
    const sample = new AudioSample({
      numberOfChannels: 2,
      sampleRate: SAMPLE_RATE,
      format: "f32",
      data,
      timestamp: given / SAMPLE_RATE,
    });
    given += sample.numberOfFrames;
    return source.add(sample).finally(() => sample.close());
  };
}
