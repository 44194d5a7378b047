import { createEngine } from "ridgeline";
import { addDevTools } from "ridgeline/devtools";
import { game } from "./game.ts";

const engine = createEngine({ canvas: document.querySelector("canvas")!, ...game });
if (import.meta.env.DEV) void addDevTools(engine);
await engine.load("./gems.json");
