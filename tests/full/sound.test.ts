// A video's sound, read back by ffmpeg.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { ticking } from "../browser/capture/scenes.ts";
import { folderWith, run } from "../browser/support/command.ts";

const RATE = 48_000;
const tool = (name, cwd, args) => execFileSync(name, `-v error ${args}`.split(" "), { cwd, maxBuffer: 1 << 28 });
const probe = (cwd, file) => JSON.parse(tool("ffprobe", cwd, `-show_streams -show_format -of json ${file}`));
const samples = (cwd, file) =>
  new Float32Array(new Uint8Array(tool("ffmpeg", cwd, `-i ${file} -af pan=mono|c0=c0 -f f32le -`)).buffer);
const peak = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
const onset = (values) => values.findIndex((value) => Math.abs(value) > 0.2) / RATE;

/** A level with a slot for music, and music whose only sound is a click at 1.5 s. */
function withClick(file) {
  const level = { ...ticking(4), slots: { music: { label: "Music", path: "music.Music.source" } } };
  const cwd = folderWith({ "tick.json": { ...level, entities: [...level.entities, { name: "music", Music: {} }] } });
  tool("ffmpeg", cwd, `-f lavfi -i aevalsrc='between(t,1.5,1.51)*0.9*cos(2*PI*1000*t)':d=9:s=44100 ${file}`);
  return cwd;
}

test.each([
  ["click.mp3", "film.mp4", "aac"],
  ["click.wav", "film.webm", "opus"],
  ["click.ogg", "film.mp4", "aac"],
  ["click.flac", "film.mp4", "aac"],
  ["click.m4a", "film.webm", "opus"],
])("%s in %s is %s of the film's length, with its click on time", async (music, file, codec) => {
  const cwd = withClick(music);
  expect(await run(cwd, `record tick.json ${music} -o ${file} --size 64x64 --fps 5`)).toMatchObject({ status: 0 });
  const { streams, format } = probe(cwd, file);
  expect(streams[1]).toMatchObject({ codec_name: codec, channels: 2, sample_rate: "48000" });
  expect(Math.abs(format.duration - 4)).toBeLessThan(0.01);
  expect(Math.abs(onset(samples(cwd, file)) - 1.5)).toBeLessThan(0.002);
});

test("a range has its own part of the sound, and --no-sound has none", async () => {
  const cwd = withClick("click.wav");
  await run(cwd, "record tick.json click.wav -o range.mp4 --size 64x64 --fps 5 --start 5 --frames 5");
  expect(Math.abs(onset(samples(cwd, "range.mp4")) - 0.5)).toBeLessThan(0.002);
  await run(cwd, "record tick.json click.wav -o silent.mp4 --size 1280x720 --fps 60 --frames 2 --no-sound");
  expect(probe(cwd, "silent.mp4").streams).toMatchObject([{ level: 32, color_range: "tv" }]);
});

test("Ridge Run's demo has its sounds, and does not clip under loud music", async () => {
  const cwd = folderWith();
  tool("ffmpeg", cwd, "-f lavfi -i aevalsrc=sin(2*PI*220*t):d=9 loud.wav");
  await run(cwd, "record ridge-run -o plain.webm --size 64x64 --fps 1 --seconds 8");
  await run(cwd, "record ridge-run loud.wav -o loud.mp4 --size 64x64 --fps 1 --seconds 8 --set music.Music.volume=1");
  expect(peak(samples(cwd, "plain.webm"))).toBeGreaterThan(0.1);
  expect(peak(samples(cwd, "loud.mp4"))).toBeGreaterThan(0.7);
  expect(peak(samples(cwd, "loud.mp4"))).toBeLessThan(1);
});
