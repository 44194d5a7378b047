// GLSL of your own in a Material. The rules talk to it through the Material's four `parameters`.

import { action, Material, type CustomShader, type Game, type System } from "ridgeline";

/** `parameters.x` is the height of the ripples, and `parameters.y` the heat of the bands on them. */
const ripple: CustomShader = {
  vertex: `vec3 displace(vec3 position, vec3 normal) {
    return position + normal * parameters.x * sin(30.0 * position.y - 4.0 * time);
  }`,
  fragment: `vec4 paint(vec4 color, Surface surface) {
    float band = smoothstep(0.6, 0.9, sin(30.0 * surface.local.y - 4.0 * time));
    return vec4(mix(color.rgb, mix(vec3(0.9), vec3(1.0, 0.4, 0.1), parameters.y), band), color.a);
  }`,
};

const heating: System = {
  step(world, seconds) {
    const blob = world.entity("blob");
    const [height, heat] = world.get(blob, Material).parameters;
    world.set(blob, Material, { parameters: [height, heat + 3 * (action(world, "heat") - heat) * seconds, 0, 0] });
  },
};

export const game: Game = { systems: [heating], shaders: { ripple } };
