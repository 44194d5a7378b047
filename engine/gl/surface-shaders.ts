// Adds the GLSL that any level may need.

import { addShaders } from "./shader-source.ts";

addShaders(import.meta.glob<string>("../../shaders/*.*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
