// Picking: the surface under a point of the canvas.

import { vec3 } from "gl-matrix";
import { Mesh, sourceRequest } from "../components/mesh.ts";
import { toVec3, type Vec2, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { gridToPlace, isPlaced } from "../geo/georeference.ts";
import type { Place } from "../geo/place.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Device } from "../gl/device.ts";
import { canvasTarget } from "../gl/render-target.ts";
import { pickingPass, type PickTarget } from "../render/passes/picking.ts";
import type { Frame } from "../render/frame.ts";
import { cameraRegions, withFrame, type CameraRegion } from "./render.ts";
import { prepareWorld } from "./schedule.ts";
import { worldMatrix } from "../scene/transform.ts";

export interface Probe {
  entity: Entity;
  /** In the world. */
  position: Vec3;
  /** In the data's own units: (column, y, row) on a grid, patch units on Bezier patches, the file's on a model. */
  local: Vec3;
  /** The drawn height in the file's own values. */
  height: number;
  /** Metres in one unit of `height`, where known. */
  metresPerUnit?: number;
  /** On a grid or terrain whose coordinate system is known. */
  place?: Place;
  /** In the world, on the side that is seen. */
  normal: Vec3;
  /** The same in the entity's own space. */
  localNormal: Vec3;
  /** On Bezier patches: the smooth surface at the same x and z, in patch units, where the rest is of its triangles. */
  exact?: { height: number; normal: Vec3 };
  uv: Vec2;
  /** From 0 to 1, as the shader wrote it. */
  color: Vec3;
}

/** The camera region and the pixel under a point, given as fractions of the canvas from its top left. */
export function regionAt(world: World, device: Device, across: number, down: number) {
  const target = canvasTarget(device.gl);
  const [x, y] = [Math.floor(across * target.width), target.height - 1 - Math.floor(down * target.height)];
  const region = cameraRegions(world, target).findLast(
    ({ scissor: rect }) => x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height,
  );
  return region && { region, pixel: { x, y } };
}

export function probeFrame(world: World, frame: Frame, at: PickTarget): Probe | undefined {
  const picked = pickingPass(frame, at);
  if (!picked) return undefined;
  const { geometry, ...surface } = picked;
  const { entity, local } = surface;
  // Normals go back by the transpose: each component is the dot product with one of the entity's axes.
  const m = worldMatrix(world, entity);
  const alongAxes = [0, 4, 8].map((at) => vec3.dot(surface.normal, [m[at], m[at + 1], m[at + 2]]));
  const localNormal = toVec3(vec3.normalize([], alongAxes));
  const height = geometry.heightBase + local[1] * geometry.heightSpan;
  const exact = geometry.kind === "mesh" ? geometry.exactAt?.(local[0], local[2]) : undefined;
  return { ...surface, localNormal, height, exact, ...inSource(world, entity, geometry, local) };
}

export const probeRegion = (world: World, device: Device, region: CameraRegion, at: PickTarget): Probe | undefined =>
  withFrame(world, device, region, prepareWorld, (frame) => probeFrame(world, frame, at));

export function probe(world: World, device: Device, across: number, down: number): Probe | undefined {
  const found = regionAt(world, device, across, down);
  return found && probeRegion(world, device, found.region, found.pixel);
}

/** What the entity's file adds to a point of its geometry. */
function inSource(world: World, entity: Entity, { kind, max }: Geometry, local: Vec3): Partial<Probe> {
  const request = world.has(entity, Mesh) && sourceRequest(world.get(entity, Mesh));
  const data = request ? world.assets.reading(request)?.data : undefined;
  if (data?.kind === "mesh" && data.origin) return { local: toVec3(vec3.add([], local, data.origin)) };
  if (data?.kind !== "heightfield") return {};
  // A terrain may have more vertices than its file has samples.
  const [column, row] = [(local[0] / max[0]) * (data.width - 1), (local[2] / max[2]) * (data.height - 1)];
  const place = kind !== "mesh" && isPlaced(data) ? gridToPlace(data, column, row) : undefined;
  return { metresPerUnit: data.metresPerUnit ?? undefined, place };
}
