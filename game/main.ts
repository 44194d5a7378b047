// The player's entry point.

import { createEngine } from "../engine/index.ts";

const engine = createEngine({ canvas: document.querySelector("canvas")! });
Object.assign(window, { ridgeline: engine });
void engine.load(new URLSearchParams(location.search).get("level") ?? "heightfield");

import.meta.hot?.on("level-saved", () => void engine.load(engine.source));
