// Asks for the parts of the engine that a world's components call for. Meshes ask for their own as they are built.

import { Chase } from "../components/chase.ts";
import { Flight } from "../components/flight.ts";
import { Hud } from "../components/hud.ts";
import { Scatter } from "../components/scatter.ts";
import { Sky } from "../components/sky.ts";
import type { Component } from "../core/component.ts";
import type { World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";
import { demand, parts } from "../parts.ts";

export function demandSystem(world: World): void {
  const uses = (type: Component) => world.query(type).length > 0;
  const isGame = world.game.systems.length > 0;
  // A game may spawn any shape at any moment, and must see it at once.
  if (isGame) demand(world, "meshes");
  if (!parts.kit && (isGame || Object.keys(inputOf(world).actions).length > 0 || [Chase, Hud, Scatter].some(uses)))
    demand(world, "kit");
  if (!parts.landscape && (uses(Flight) || world.query(Sky).some((sky) => world.get(sky, Sky).atmosphere)))
    demand(world, "landscape");
}
