// Registers the GLSL that only models and physically based materials include.

import { addShaderFiles } from "../../gl/shader-library.ts";

addShaderFiles(import.meta.glob("../../../shaders/models/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
