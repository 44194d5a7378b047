// Blinn-Phong lighting at each pixel.

import type { MaterialDefinition } from "../material.ts";

const fragment = "vec3 shadeFragment(vec3 color, vec3 normal) { return blinnPhong(color, vPosition, normal); }";

// Without a highlight only point lights depend on the position, and they ask for it themselves.
const phong: MaterialDefinition = ({ material }) => ({
  fragment,
  inputs: material.specular > 0 ? ["lights", "normal", "position"] : ["lights", "normal"],
});
export default phong;
