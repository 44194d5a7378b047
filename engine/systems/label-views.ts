// The main camera's view and the route's marker, now and at nearby times, read from their tracks without moving them.

import { mat4, vec3 } from "gl-matrix";
import { playingReel } from "../animation/reel.ts";
import { Camera } from "../components/camera.ts";
import { Route } from "../components/route.ts";
import { isMuted } from "../core/edits.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, type World } from "../core/world.ts";
import type { LabelView } from "../overlay/labels.ts";
import { visibilityOver } from "../overlay/occlusion.ts";
import { projectPoint, viewOf, viewportOf, type View } from "../scene/camera.ts";
import type { Ground } from "../terrain/ground.ts";
import { pointAlong, routeOf } from "../terrain/placed-route.ts";
import { Transform } from "../components/transform.ts";
import { animatedValue } from "./animation.ts";

/** What tracks will make of a property in that many seconds of film. With no track, it stays. */
function valueIn(world: World, path: string, entity: Entity, seconds: number): unknown {
  const target = property(world, path, entity);
  const reel = playingReel(world);
  const inReel = (wanted: string) =>
    reel?.channels.find((channel) => channel.target.path === wanted)?.valueAt(reel.time + seconds);
  if (isMuted(world, target, !!reel)) return target.read();
  const sceneTime = (inReel("clock.time") as number | undefined) ?? world.clock.time + seconds;
  return inReel(target.path) ?? animatedValue(world, target, sceneTime, true) ?? target.read();
}

function markerIn(world: World, entity: Entity, seconds: number): Vec3 | undefined {
  const [route, { marker, progress }] = [routeOf(world, entity), world.get(entity, Route)];
  if (!route || !marker) return undefined;
  const [now, then] = [0, seconds].map((ahead) => valueIn(world, "Route.progress", entity, ahead) as number);
  return pointAlong(route, Math.max(0, progress + then - now)).position;
}

/** The view in that many seconds. A camera that is steered, carried or turned by other means is taken to stay. */
function viewIn(world: World, camera: Entity, view: View, seconds: number): View {
  const isFree = world.parents[camera] === NO_ENTITY && world.has(camera, Transform);
  if (seconds === 0 || !isFree || world.get(camera, Camera).aim !== "target") return view;
  const [now, then] = [0, seconds].map((ahead) => {
    const [eye, target] = ["Transform.position", "Camera.target"].map((path) =>
      toVec3(valueIn(world, path, camera, ahead) as Vec3),
    );
    return { eye, matrix: mat4.lookAt([], eye, target, [0, 1, 0]) };
  });
  const undo = mat4.invert([], now.matrix);
  if (!undo) return view;
  return {
    ...view,
    eye: toVec3(vec3.add([], view.eye, vec3.subtract([], then.eye, now.eye))),
    viewProjection: mat4.multiply([], view.viewProjection, mat4.multiply(undo, undo, then.matrix)),
  };
}

/** Returns the view at any time of the film near `now`. */
export function labelViews(
  world: World,
  camera: Entity,
  { width, height }: { width: number; height: number },
  { ground, route }: { ground?: Ground; route?: Entity },
  now: number,
): (time: number) => LabelView {
  let present: View | undefined;
  return (time) => {
    present ??= viewOf(world, camera, viewportOf(world, camera, width, height));
    const view = viewIn(world, camera, present, time - now);
    const area = view.viewport;
    return {
      project(position) {
        const at = projectPoint(view, position);
        return at && [area.x + at[0] * area.width, height - area.y - (1 - at[1]) * area.height];
      },
      visibility: (position) => (ground?.isUpright ? visibilityOver(ground, view.eye, position) : 1),
      marker: route === undefined ? undefined : markerIn(world, route, time - now),
    };
  };
}
