// The components that nearly every level has, and so every world starts with. `built-in.ts` adds the others.

import type { Component } from "../core/component.ts";
import { Animator } from "./animator.ts";
import { Camera } from "./camera.ts";
import { Controls } from "./controls.ts";
import { Credit } from "./credit.ts";
import { Light } from "./light.ts";
import { Material } from "./material.ts";
import { Mesh } from "./mesh.ts";
import { Music } from "./music.ts";
import { Sky } from "./sky.ts";
import { Sound } from "./sound.ts";
import { Split } from "./split.ts";
import { Title } from "./title.ts";
import { Transform } from "./transform.ts";

export const basic = {
  Transform,
  Mesh,
  Material,
  Light,
  Sky,
  Camera,
  Controls,
  Split,
  Animator,
  Sound,
  Music,
  Title,
  Credit,
} satisfies Record<string, Component>;
