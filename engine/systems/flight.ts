// Keeps each Flight's keyframes in its Animator, planning again when its terrain is replaced, moved or scaled.

import { Animator } from "../components/animator.ts";
import { Flight } from "../components/flight.ts";
import type { Entity } from "../core/store.ts";
import type { Track } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import { planFlight } from "../flight/plan.ts";
import { groundNamed } from "../terrain/ground.ts";

const planned = perWorld(() => new Map<Entity, readonly unknown[]>());

export function flightSystem(world: World): void {
  for (const camera of world.query(Flight)) {
    const flight = world.get(camera, Flight);
    const ground = groundNamed(world, flight.terrain);
    if (!ground) continue;
    const inputs = [flight, ground.lattice, [...ground.toWorld, ground.displace(0), ground.displace(-Infinity)].join()];
    if (
      planned(world)
        .get(camera)
        ?.every((input, i) => input === inputs[i])
    )
      continue;
    planned(world).set(camera, inputs);

    const { times, period, positions, targets, sun } = planFlight(ground, flight.style);
    const track = (path: string, values: readonly unknown[]): Track => ({
      path,
      keys: values.map((value, key) => [times[key] * flight.seconds, value]),
    });
    const tracks = [track("Transform.position", positions), track("Camera.target", targets)];
    if (flight.sun) tracks.push(track(`${flight.sun}.Light.azimuth`, [sun]));
    world.set(camera, Animator, { tracks, period: period * flight.seconds });
  }
}
