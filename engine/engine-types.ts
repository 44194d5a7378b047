// The engine's options, events and statistics.

import type { Settings } from "./core/fields.ts";
import type { GameOptions } from "./core/game.ts";
import type { BuildOptions, LevelDescription } from "./load-level.ts";
import type { Level } from "./level/schema.ts";
import type { LevelText } from "./level/text.ts";

export interface EngineOptions extends GameOptions {
  canvas: HTMLCanvasElement;
  /** The folder that holds `levels/` and `assets/`, for level ids and `ridgeline:` addresses. The page's by default. */
  root?: string | URL;
  /** Multisampling, on by default. */
  antialias?: boolean;
}

/** A level's id or URL, a level file's text, or a level written in code. */
export type LevelSource = string | LevelText | LevelDescription;

export type LevelOptions = Pick<
  BuildOptions,
  "edits" | "files" | "data" | "played" | "signal" | "onProgress" | "verify"
>;

export interface EngineEvents {
  /** A new level is running, and has drawn its first frame. */
  level: Level;
  /** After each live frame. `seconds` is real time since the last; `cpuMs` is what this one took. */
  frame: { seconds: number; cpuMs: number; drawn: boolean };
  /** Edits were applied or reset. */
  edit: Settings;
  /** A message that describes what a key binding changed. */
  note: string;
  /** A click or tap that did not drag, as fractions of the canvas from its top left. */
  click: { x: number; y: number };
  /** A failure with no caller to throw to, such as in a frame or a background load. */
  error: Error;
}

export interface Stats {
  entities: number;
  /** Of the last frame that was drawn. */
  drawCalls: number;
  triangles: number;
  gpuBytes: number;
  glObjects: number;
}
