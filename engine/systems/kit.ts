// The systems that only games and dressed landscapes need. `parts.ts` fetches them together.

export { inputSystem } from "./input.ts";
export { fastForward } from "./fast-forward.ts";
export { chaseSystem } from "./chase.ts";
export { pollGamepads } from "../input/gamepad.ts";
export { createHud } from "../overlay/hud.ts";
export { scatterSystem } from "./scatter.ts";
export { smoothingSystem } from "../timestep/interpolation.ts";
export { fixedStepSystem } from "./fixed-step.ts";
