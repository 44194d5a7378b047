// Registers the GLSL that only a sky from pictures includes.

import { addShaderFiles } from "../../gl/shader-library.ts";

addShaderFiles(import.meta.glob("../../../shaders/sky/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
