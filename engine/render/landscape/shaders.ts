// Registers the GLSL that only terrain and the atmosphere include.

import { addShaderFiles } from "../../gl/shader-library.ts";

addShaderFiles(import.meta.glob("../../../shaders/landscape/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
