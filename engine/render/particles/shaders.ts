// Registers the GLSL that only particles include.

import { addShaderFiles } from "../../gl/shader-library.ts";

addShaderFiles(import.meta.glob("../../../shaders/particles/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
