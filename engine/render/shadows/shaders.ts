// Registers the GLSL that only shadow maps include.

import { addShaderFiles } from "../../gl/shader-library.ts";

addShaderFiles(import.meta.glob("../../../shaders/shadows/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
