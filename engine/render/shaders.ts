// Registers the GLSL that any level may need.

import { addShaderFiles } from "../gl/shader-library.ts";

addShaderFiles(import.meta.glob<string>("../../shaders/*.*", { query: "?raw", import: "default", eager: true }));
import.meta.hot?.accept();
