// A probe that stays on one point of a surface, while the surface moves, changes height or is hidden.

import { mat4, vec3 } from "gl-matrix";
import { Material } from "../components/material.ts";
import { toVec3, type Vec2, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Engine } from "../engine.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Device } from "../gl/device.ts";
import { applyGeometryTransform } from "../scene/batch.ts";
import { projectPoint, viewOf, type View } from "../scene/camera.ts";
import { geometryOf } from "../scene/geometry.ts";
import { worldMatrix } from "../scene/transform.ts";
import { probeFrame, probeRegion, regionAt, type Probe } from "../systems/probe.ts";
import { withFrame, type CameraRegion } from "../systems/render.ts";
import { prepareWorld } from "../systems/schedule.ts";

/** Rasterizers snap vertices to as little as a sixteenth of a pixel, so the place is read in a pixel this much smaller. */
const FINE_PIXEL = 0.002;
/** Small enough to tell points and lines apart. */
const SPARSE_PIXEL = 0.02;

interface Pin {
  entity: Entity;
  /** In the geometry's own units. On heights, only x and z are fixed. */
  point: Vec3;
  /** The `Material.draw` that the point was last snapped for. */
  draw?: string;
  /** The side that was clicked, in the entity's space. */
  side: Vec3;
  /** Where it was last seen, as fractions of the canvas. In a split view, this says which side it is on. */
  at: Vec2;
}

const toWorld = (world: World, entity: Entity, geometry: Geometry) =>
  applyGeometryTransform(worldMatrix(world, entity), geometry);

function toLocal(world: World, entity: Entity, geometry: Geometry, point: Vec3): Vec3 | undefined {
  const inverse = mat4.invert([], toWorld(world, entity, geometry));
  return inverse ? toVec3(vec3.transformMat4([], point, inverse)) : undefined;
}

const drawPath = (world: World, entity: Entity) => `${world.nameOf(entity)}.Material.draw`;
const drawIn = (world: World, { overrides }: CameraRegion, entity: Entity) =>
  (overrides[drawPath(world, entity)] ?? world.get(entity, Material).draw) as string;

/** The nearest point that is drawn as a point or on a line. */
function snapped(geometry: Geometry, point: Vec3, draw: string): Vec3 {
  if (draw === "triangles" || geometry.kind === "terrain") return point;
  if (geometry.lattice) {
    const { step } = geometry.lattice;
    const [x, , z] = point.map((value) => step * Math.round(value / step));
    const onColumn = Math.abs(x - point[0]) < Math.abs(z - point[2]);
    return [draw === "points" || onColumn ? x : point[0], point[1], draw === "points" || !onColumn ? z : point[2]];
  }
  const { positions } = (geometry as Geometry & { kind: "mesh" }).mesh;
  let nearest = positions.subarray(0, 3);
  for (let at = 3; at < positions.length; at += 3) {
    const vertex = positions.subarray(at, at + 3);
    if (vec3.sqrDist(vertex, point) < vec3.sqrDist(nearest, point)) nearest = vertex;
  }
  return toVec3(nearest);
}

/** Pins the surface under a point of the canvas. Between points or lines, it takes the nearest. */
export function pinAt({ world, device }: Engine, x: number, y: number) {
  const found = regionAt(world, device, x, y);
  if (!found) return undefined;
  const { region, pixel } = found;
  const sparse = world.query(Material).filter((entity) => drawIn(world, region, entity) !== "triangles");
  const solid = Object.fromEntries(sparse.map((entity) => [drawPath(world, entity), "triangles"]));
  const probe =
    probeRegion(world, device, { ...region, overrides: { ...region.overrides, ...solid } }, pixel) ??
    probeRegion(world, device, region, pixel);
  if (!probe) return undefined;
  const { entity, position, localNormal } = probe;
  const geometry = geometryOf(world, entity)!;
  const point = toLocal(world, entity, geometry, position) ?? position;
  const pin: Pin = { entity, point, side: localNormal, at: [x, y] };
  return { entity, read: () => readPin(world, device, pin), locate: () => locatePin(world, device, pin) };
}

/** The camera's view with its projection replaced by one that looks straight at the pin, that many pixels wide. */
function viewOfPin(world: World, view: View, { entity, point, side }: Pin, geometry: Geometry, pixels: number): View {
  const matrix = toWorld(world, entity, geometry);
  const inWorld = (local: Readonly<vec3>) => vec3.transformMat4([], local, matrix);
  const centre = inWorld(point);
  const offset = geometry.lattice ? [0, side[1] < 0 ? -1 : 1, 0] : side;
  const back = vec3.subtract([], inWorld(vec3.add([], point, offset)), centre);
  const size = vec3.distance(inWorld(geometry.min), inWorld(geometry.max));
  // Heights may have risen far since. On a mesh, other parts of it must not get in the way.
  const depth = geometry.lattice ? 1e3 * size : 2e-3 * size;
  const distance = view.perspective ? vec3.distance(view.eye, centre) : view.focus;
  const half = (pixels * view.spread[1] * distance) / view.viewport.height;
  const up = Math.abs(vec3.normalize(back, back)[2]) < 0.9 ? [0.3, 0, -1] : [0.3, 1, 0];
  const camera = mat4.lookAt([], centre, vec3.subtract([], centre, back), up);
  const viewProjection = mat4.multiply([], mat4.ortho([], -half, half, -half, half, -depth, depth), camera);
  return { ...view, viewProjection };
}

/** Reads the pinned point through the real shaders, and moves the pin to its present height. */
function readPin(world: World, device: Device, pin: Pin): Probe | undefined {
  const region = regionAt(world, device, ...pin.at)?.region;
  if (!region || !world.exists(pin.entity)) return undefined;
  return withFrame(world, device, region, prepareWorld, (frame) => {
    const geometry = geometryOf(world, pin.entity);
    if (!geometry) return undefined;
    const draw = drawIn(world, region, pin.entity);
    if (draw !== pin.draw) Object.assign(pin, { draw, point: snapped(geometry, pin.point, draw) });
    const read = (pixels: number) => {
      const only = { entity: pin.entity, view: viewOfPin(world, frame.view, pin, geometry, pixels) };
      return probeFrame(world, frame, { x: 0, y: 0, only });
    };
    // Textures and surface detail are filtered as on the screen only in a pixel of the screen's size.
    const [fine, filtered] = [read(FINE_PIXEL), read(draw === "triangles" ? 1 : SPARSE_PIXEL)];
    const shading = filtered && { color: filtered.color, normal: filtered.normal, localNormal: filtered.localNormal };
    const probe = fine ? { ...fine, ...shading } : filtered;
    const local = probe && toLocal(world, pin.entity, geometry, probe.position);
    if (local && geometry.lattice) pin.point = [pin.point[0], local[1], pin.point[2]];
    return probe;
  });
}

/** Where the pin is now, as fractions of the canvas, if it is in the view that it was placed in. */
function locatePin(world: World, device: Device, pin: Pin): Vec2 | undefined {
  const region = regionAt(world, device, ...pin.at)?.region;
  const geometry = world.exists(pin.entity) && geometryOf(world, pin.entity);
  if (!region || !geometry) return undefined;
  const { camera, viewport, target } = region;
  const position = toVec3(vec3.transformMat4([], pin.point, toWorld(world, pin.entity, geometry)));
  const seen = projectPoint(viewOf(world, camera, viewport), position);
  if (!seen?.every((fraction) => fraction >= 0 && fraction < 1)) return undefined;
  const at: Vec2 = [
    (viewport.x + seen[0] * viewport.width) / target.width,
    1 - (viewport.y + (1 - seen[1]) * viewport.height) / target.height,
  ];
  return regionAt(world, device, ...at)?.region.camera === camera ? (pin.at = at) : undefined;
}
