// The components that every world knows, in the order that the inspector and the reference list them.

import type { Component } from "../core/component.ts";
import { Animator } from "./animator.ts";
import { Attachment } from "./attachment.ts";
import { Body } from "./body.ts";
import { Camera } from "./camera.ts";
import { Character } from "./character.ts";
import { Chase } from "./chase.ts";
import { Collider } from "./collider.ts";
import { Controls } from "./controls.ts";
import { Credit } from "./credit.ts";
import { Emitter } from "./emitter.ts";
import { Flight } from "./flight.ts";
import { Graph } from "./graph.ts";
import { Hud } from "./hud.ts";
import { Labels } from "./labels.ts";
import { Light } from "./light.ts";
import { Material } from "./material.ts";
import { Menu } from "./menu.ts";
import { Mesh } from "./mesh.ts";
import { Music } from "./music.ts";
import { RigidBody } from "./rigid-body.ts";
import { Physics } from "./physics.ts";
import { Route } from "./route.ts";
import { Profile } from "./profile.ts";
import { Scatter } from "./scatter.ts";
import { Sky } from "./sky.ts";
import { Sound } from "./sound.ts";
import { Split } from "./split.ts";
import { Title } from "./title.ts";
import { Transform } from "./transform.ts";
import { Trigger } from "./trigger.ts";
import { Velocity } from "./velocity.ts";
import { Units } from "./units.ts";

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
  Attachment,
  Flight,
  Route,
  Graph,
  Sound,
  Music,
  Scatter,
  Emitter,
  Chase,
  Trigger,
  Body,
  Collider,
  RigidBody,
  Velocity,
  Character,
  Physics,
  Hud,
  Menu,
  Title,
  Credit,
  Labels,
  Profile,
  Units,
} satisfies Record<string, Component>;
