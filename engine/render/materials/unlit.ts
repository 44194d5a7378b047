// The surface's colour as it is.

import type { MaterialDefinition } from "../material.ts";

const fragment = "vec3 shadeFragment(vec3 color, vec3 normal) { return color; }";

const unlit: MaterialDefinition = () => ({ fragment, inputs: [] });
export default unlit;
