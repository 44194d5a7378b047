// The systems that only games and dressed landscapes need. `parts.ts` fetches them together.

export { inputSystem } from "./actions.ts";
export { catchUp } from "./catch-up.ts";
export { chaseSystem } from "./chase.ts";
export { pollGamepads } from "./gamepad.ts";
export { createHud } from "./hud.ts";
export { scatterSystem } from "./scatter.ts";
export { smoothingSystem } from "./smoothing.ts";
export { stepSystem } from "./steps.ts";
