// The Oregon assignment's hill shading: each triangle is as bright as it is level.

import type { MaterialDefinition } from "../material.ts";
import unlit from "./unlit.ts";

const fragment = `uniform vec3 slopeScale;
  vec3 shadeFragment(vec3 color, vec3 normal) { return color * abs(faceNormal(vLocal * slopeScale).y); }`;

const overhead: MaterialDefinition = (surface) => {
  if (surface.primitive !== "triangles") return unlit(surface);
  const [x, y, z] = surface.geometry.scale;
  const slopeScale = [x, y * surface.material.heightFactor, z];
  return { fragment, inputs: ["local"], faceted: true, uniforms: { slopeScale } };
};
export default overhead;
