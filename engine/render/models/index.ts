// The part of the renderer that only models and physically based materials need. It is downloaded on first use.

import "./shaders.ts";

export { environmentPass } from "./environment.ts";
export { modelDraws } from "./model-draws.ts";
export { pbrShader } from "./pbr.ts";
