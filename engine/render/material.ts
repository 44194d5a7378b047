// A material says how a surface responds to light. Each is the default export of a file in materials/, and a level
// picks it with `Material.shading`. CONTRIBUTING.md shows how to add one.

import type { MaterialValues } from "../components/material.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Primitive } from "../gl/vertex-array.ts";
import type { Bindings, Frame } from "./frame.ts";

export interface MaterialShader extends Bindings {
  /** Defines `vec3 shadeFragment(vec3 color, vec3 normal)`, which returns the light that leaves the surface. */
  fragment: string;
  /** Defines `void shadeVertex(vec3 position, vec3 normal)`, which may change `vColor`. Both are in world space. */
  vertex?: string;
  /**
   * What the GLSL reads, since only that is paid for: the `normal` argument; `vPosition`, in the world; `vLocal`, in
   * the mesh's own units; `vUv`; `vColor`; `blinnPhong` and the lights; and the scene's `time`.
   */
  inputs: readonly ("normal" | "position" | "local" | "uv" | "vertexColor" | "lights" | "time")[];
  /** Uses each triangle's own normal, whatever `Material.faceted` says. */
  faceted?: boolean;
  /** Takes its colour in linear light under any sky, with the texture already in it, and is tone mapped. */
  linear?: boolean;
}

/** Runs for each batch that is drawn, so it may choose its GLSL by what it is drawn on. */
export type MaterialDefinition = (surface: {
  frame: Frame;
  material: MaterialValues;
  geometry: Geometry;
  primitive: Primitive;
}) => MaterialShader;
