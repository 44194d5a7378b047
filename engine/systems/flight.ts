// Keeps each Flight's keyframes in its Animator, planning again when its terrain, its route or the picture's shape changes.

import { Animator } from "../components/animator.ts";
import { Flight } from "../components/flight.ts";
import { isMuted } from "../core/edits.ts";
import { isOrphan, property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import type { Track } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import type { FlightPlan } from "../flight/keys.ts";
import { flightSeconds, followedRoute } from "../flight/length.ts";
import { lensOf } from "../flight/lens.ts";
import { planFlight } from "../flight/plan.ts";
import { planRouteFlight } from "../flight/route/plan.ts";
import { steepnessFactor } from "../flight/route/steepness.ts";
import { checkLevelLimit } from "../scene/budget.ts";
import { geometryOf } from "../scene/geometry.ts";
import { groundNamed } from "../terrain/ground.ts";
import { latticePoint } from "../terrain/places.ts";

const MAX_FLIGHTS = 64;

const planned = perWorld(() => new Map<Entity, readonly unknown[]>());
const eased = perWorld(() => new Map<Entity, { route: object | undefined; factor: number }>());

/** Like the sun's bearing, the terrain's steepness is the Flight's to choose until the user sets it. */
function fitSteepness(world: World, camera: Entity, terrain: Entity): void {
  const [route, geometry, last] = [followedRoute(world, camera), geometryOf(world, terrain), eased(world).get(camera)];
  if (geometry?.kind !== "terrain" || (!route && !last?.route)) return;
  const factor = !route ? 1 : route === last?.route ? last.factor : steepnessFactor(route, geometry);
  eased(world).set(camera, { route, factor });
  const steepness = property(world, "Mesh.steepness", terrain);
  const suited = factor * (steepness.original as number);
  if (steepness.read() !== suited && !isMuted(world, steepness, false)) steepness.write(suited);
}

function writeTracks(world: World, camera: Entity, plan: FlightPlan): void {
  const [flight, seconds] = [world.get(camera, Flight), flightSeconds(world, camera)];
  const track = (path: string, values: readonly unknown[], times = plan.times): Track => ({
    path,
    keys: values.map((value, key) => [times[key] * seconds, value]),
  });
  const tracks = [track("Transform.position", plan.positions), track("Camera.target", plan.targets)];
  if (flight.sun) tracks.push(track(`${flight.sun}.Light.azimuth`, [plan.sun]));
  if (plan.progress) tracks.push(track(`${flight.route}.Route.progress`, plan.progress.values, plan.progress.times));
  const elevation = flight.sun && property(world, `${flight.sun}.Light.elevation`);
  if (elevation && (plan.minSunElevation ?? -90) > (elevation.original as number))
    tracks.push(track(elevation.path, [plan.minSunElevation]));
  // What only the last plan drove goes back to the level's value.
  for (const { path } of world.get(camera, Animator).tracks) {
    const target =
      tracks.some((each) => each.path === path) || isOrphan(world, path) ? undefined : property(world, path, camera);
    if (target && !isMuted(world, target, false)) target.write(target.original);
  }
  world.set(camera, Animator, { tracks, period: plan.period * seconds });
}

export function flightSystem(world: World): void {
  checkLevelLimit(world.query(Flight).length, MAX_FLIGHTS, "flights");
  for (const camera of world.query(Flight)) {
    const flight = world.get(camera, Flight);
    const terrain = world.find(flight.terrain);
    if (terrain !== undefined) fitSteepness(world, camera, terrain);
    const ground = groundNamed(world, flight.terrain);
    if (!ground) continue;
    const route = followedRoute(world, camera);
    const lens = lensOf(property(world, "Camera.fov", camera).original as number, world.aspect);
    const numbers = [...ground.toWorld, ground.displace(0), ground.displace(-Infinity), lens.across, lens.up];
    const [inputs, before] = [[flight, ground.lattice, route, numbers.join()], planned(world).get(camera)];
    if (before?.every((input, i) => input === inputs[i])) continue;
    planned(world).set(camera, inputs);

    const subject = flight.subject ? latticePoint(world, terrain!, flight.subject) : undefined;
    const plan = route ? planRouteFlight(route, flight.style, lens) : planFlight(ground, flight.style, lens, subject);
    writeTracks(world, camera, plan);
  }
}
