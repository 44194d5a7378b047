import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Music = component("Music", "A film's music. It follows the reel's time, and repeats if it is short.", {
  source: field.file("MP3, WAV, Ogg, FLAC or M4A."),
  volume: field.number(0.8, "How loud it is.", { min: 0, max: 1 }),
  start: field.number(0, "Skips this much of the file.", { min: 0, range: [0, 120], unit: "s" }),
  fade: field.number(3, "The fade at the film's end.", { min: 0, range: [0, 10], unit: "s" }),
  ambience: field.number(0.35, "Multiplies the volume of loops under it.", { min: 0, max: 1 }),
});
