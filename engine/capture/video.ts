// MP4 and WebM, through the browser's encoders and mediabunny's muxers.

import {
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type VideoCodec,
} from "mediabunny";
import { h264Level } from "./h264.ts";
import type { Chunk } from "./outputs.ts";
import { YUV_COLOR_SPACE } from "./pixels.ts";
import type { Plan } from "./plan.ts";
import type { Frame } from "./frames.ts";
import { sampleAt, type SampleSink } from "./soundtrack.ts";
import { tagAsBt709 } from "./vp9.ts";

/** Best first. An MP4 of any other codec would not play where people expect an MP4 to. */
const CODECS: Record<string, VideoCodec[]> = { mp4: ["avc"], webm: ["vp9", "vp8"] };
const AUDIO_BITRATE = 192_000;
const CHUNK_BYTES = 4 << 20;
const [MIN_BITRATE, MAX_BITRATE] = [250_000, 150_000_000];

/** mediabunny's quality presets suit camera footage at 30 frames a second, and smear fine terrain and clear skies. */
function bitrateOf({ width, height, fps, quality }: Plan): number {
  const bitsPerPixel = 0.02 * 32 ** quality;
  // Frames that are closer in time differ less.
  const bitrate = bitsPerPixel * width * height * 30 * (fps / 30) ** 0.6;
  return Math.round(Math.min(MAX_BITRATE, Math.max(MIN_BITRATE, bitrate)));
}

const isWebKit = () => navigator.vendor.startsWith("Apple");
/** WebKitGTK's VP8 and VP9 encoders ignore the bitrate, and give a few smears in place of each frame. */
const hasBrokenVpx = () => isWebKit() && navigator.userAgent.includes("Linux");

function encodingOf(plan: Plan, codec: VideoCodec) {
  const bitrate = bitrateOf(plan);
  const level = h264Level(plan.width, plan.height, plan.fps, bitrate).toString(16);
  // High profile, but WebKit's encoder stalls on anything above Constrained Baseline.
  const profile = isWebKit() ? "4240" : "6400";
  return {
    quality: new Quality({ bitrate }),
    fullCodecString: codec === "avc" ? `avc1.${profile}${level}` : undefined,
  };
}

async function codecFor(plan: Plan): Promise<VideoCodec | undefined> {
  const { format, width, height } = plan;
  if (format === "webm" && hasBrokenVpx()) return undefined;
  // This starts WebKitGTK's media framework. Asking for an encoder first crashes the page (WebKit bug 320327).
  new Audio().canPlayType("audio/wav");
  for (const codec of CODECS[format])
    if (await canEncodeVideo(codec, { width, height, ...encodingOf(plan, codec) })) return codec;
  return undefined;
}

/** Throws, naming what would work, if this browser cannot encode the plan. */
export async function chooseCodec(plan: Plan): Promise<VideoCodec> {
  const codec = await codecFor(plan);
  if (codec) return codec;
  const names = plan.format === "mp4" ? ["MP4", "WebM"] : ["WebM", "MP4"];
  const working = [
    (await codecFor({ ...plan, width: 1920, height: 1080 })) && `${names[0]} at 1920x1080`,
    (await codecFor({ ...plan, format: plan.format === "mp4" ? "webm" : "mp4" })) && names[1],
    "JPEG or PNG frames",
  ];
  const why = isSecureContext ? "" : ", since the page is not served over HTTPS";
  throw new Error(
    `This browser cannot encode ${names[0]} at ${plan.width}x${plan.height}${why}. These would work: ${working.filter(Boolean).join("; ")}.`,
  );
}

async function addAudioTrack(output: Output, { format, start, frames, fps }: Plan): Promise<SampleSink> {
  const add = format === "mp4" ? (await import("./aac.ts")).addAacTrack : (await import("./opus.ts")).addOpusTrack;
  return add(output, sampleAt(start + frames, fps) - sampleAt(start, fps), AUDIO_BITRATE);
}

/** `frames` is given the sink for the sound, if the plan has any. */
export async function writeVideo(
  frames: (writeSound?: SampleSink) => AsyncIterable<Frame>,
  plan: Plan,
  write: (chunk: Chunk) => Promise<void>,
) {
  const { width, height, fps, start } = plan;
  const output = new Output({
    // Room for the index is kept at the front, so the video streams without having been held in memory.
    format: plan.format === "mp4" ? new Mp4OutputFormat({ fastStart: "reserve" }) : new WebMOutputFormat(),
    target: new StreamTarget(new WritableStream({ write }), { chunked: true, chunkSize: CHUNK_BYTES }),
  });
  let encoded = 0;
  const codec = await chooseCodec(plan);
  const source = new VideoSampleSource({
    codec,
    ...encodingOf(plan, codec),
    onEncodedPacket({ data }, metadata) {
      encoded++;
      // The container's tag is copied from this, and WebKit's encoder reports full range whatever it is given.
      if (metadata?.decoderConfig) metadata.decoderConfig.colorSpace = YUV_COLOR_SPACE;
      if (codec === "vp9") tagAsBt709(data);
    },
  });
  output.addVideoTrack(source, { frameRate: fps, maximumPacketCount: plan.frames });
  const writeSound = plan.sound ? await addAudioTrack(output, plan) : undefined;
  const layout = { format: "I420", codedWidth: width, codedHeight: height, colorSpace: YUV_COLOR_SPACE } as const;
  try {
    await output.start();
    for await (const { index, bytes } of frames(writeSound)) {
      const sample = new VideoSample(bytes, { ...layout, timestamp: (index - start) / fps, duration: 1 / fps });
      await source.add(sample).finally(() => sample.close());
    }
    await output.finalize();
    if (encoded < plan.frames)
      throw new Error("The browser's encoder dropped frames. Try a higher quality, or another format.");
  } catch (error) {
    await output.cancel().catch(() => {});
    throw error;
  }
}
