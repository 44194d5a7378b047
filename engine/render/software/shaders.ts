// Registers the GLSL that only supersampling includes.

import { addShaderFiles } from "../../gl/shader-library.ts";

addShaderFiles(import.meta.glob("../../../shaders/software/*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
