// Every built-in component, in the order that the inspector and the reference list them. It loads on first use.

import type { Component } from "../core/component.ts";
import { Attachment } from "./attachment.ts";
import { basic } from "./basic.ts";
import { Body } from "./body.ts";
import { Character } from "./character.ts";
import { Chase } from "./chase.ts";
import { Collider } from "./collider.ts";
import { Emitter } from "./emitter.ts";
import { Flight } from "./flight.ts";
import { Graph } from "./graph.ts";
import { Hud } from "./hud.ts";
import { Labels } from "./labels.ts";
import { Menu } from "./menu.ts";
import { RigidBody } from "./rigid-body.ts";
import { Physics } from "./physics.ts";
import { Route } from "./route.ts";
import { Profile } from "./profile.ts";
import { Scatter } from "./scatter.ts";
import { Trigger } from "./trigger.ts";
import { Velocity } from "./velocity.ts";
import { Units } from "./units.ts";

export const builtIn = {
  ...basic,
  Attachment,
  Flight,
  Route,
  Graph,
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
  Labels,
  Profile,
  Units,
} satisfies Record<string, Component>;
