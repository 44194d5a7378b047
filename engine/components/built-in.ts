// The components that every world knows, in the order that the inspector and the reference list them.

import type { Component } from "../core/component.ts";
import { Animator } from "./animator.ts";
import { Camera } from "./camera.ts";
import { Controls } from "./controls.ts";
import { Flight } from "./flight.ts";
import { Graph } from "./graph.ts";
import { Light } from "./light.ts";
import { Material } from "./material.ts";
import { Mesh } from "./mesh.ts";
import { Sky } from "./sky.ts";
import { Split } from "./split.ts";
import { Transform } from "./transform.ts";

export const builtIn = {
  Transform,
  Mesh,
  Material,
  Light,
  Sky,
  Camera,
  Controls,
  Split,
  Animator,
  Flight,
  Graph,
} satisfies Record<string, Component>;
