// Adds the GLSL that only terrain and the atmosphere include.

import { addShaders } from "./shader-source.ts";

addShaders(import.meta.glob<string>("../../shaders/landscape/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
