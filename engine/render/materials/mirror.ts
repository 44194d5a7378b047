// A perfect reflection of the Sky.

import type { MaterialDefinition } from "../material.ts";
import { skyBindings } from "../passes/sky.ts";

const fragment = `#include "sky.glsl"
  vec3 shadeFragment(vec3 color, vec3 normal) { return skyAlong(vPosition, reflect(-towardEye(vPosition), normal)); }`;

const mirror: MaterialDefinition = ({ frame, material }) => ({
  fragment,
  inputs: ["normal", "position"],
  ...skyBindings(frame, material.mirrorLookup === "intersection"),
});
export default mirror;
