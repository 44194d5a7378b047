// A video's audio track: AAC in MP4, and Opus in WebM.

import { AudioSample, AudioSampleSource, canEncodeAudio, Quality, type Output } from "mediabunny";
import { SAMPLE_RATE } from "../audio/voice.ts";
import type { Plan } from "./plan.ts";
import type { SampleSink } from "./soundtrack.ts";

const STEREO = { numberOfChannels: 2, sampleRate: SAMPLE_RATE };
const QUALITY = new Quality({ bitrate: 192_000 });
const AAC_PACKET_SAMPLES = 1024;
/** For the encoder's delay, and its padding of the last packet. */
const SPARE_PACKETS = 4;

/** Throws, naming what would work, if this browser cannot encode the plan's sound. */
export async function checkAudioCodec({ format }: Plan): Promise<void> {
  if (format === "webm" && !(await canEncodeAudio("opus", { ...STEREO, quality: QUALITY })))
    throw new Error("This browser cannot encode WebM's sound. These would work: MP4; WebM with no sound.");
}

export async function addAudioTrack(output: Output, { format, frames, fps }: Plan): Promise<SampleSink> {
  // Many browsers have no AAC encoder, and those that do differ in their delay, so all use the same one.
  if (format === "mp4") (await import("@mediabunny/aac-encoder")).registerAacEncoder();
  const seconds = frames / fps;
  const source = new AudioSampleSource({
    codec: format === "mp4" ? "aac" : "opus",
    quality: QUALITY,
    // The padding of the last packet must not lengthen the film.
    onEncodedPacket: (packet) =>
      Object.assign(packet, { duration: Math.max(0, Math.min(packet.duration, seconds - packet.timestamp)) }),
  });
  const maximumPacketCount = Math.ceil((seconds * SAMPLE_RATE) / AAC_PACKET_SAMPLES) + SPARE_PACKETS;
  output.addAudioTrack(source, { maximumPacketCount });
  let written = 0;
  return (data) => {
    const sample = new AudioSample({ ...STEREO, format: "f32", data, timestamp: written / SAMPLE_RATE });
    written += sample.numberOfFrames;
    return source.add(sample).finally(() => sample.close());
  };
}
