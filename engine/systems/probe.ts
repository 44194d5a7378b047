// What lies under a point of the picture.

import { mat3, vec3 } from "gl-matrix";
import { Mesh, sourceRequest } from "../components/mesh.ts";
import { toVec3, type Vec2, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { gridToPlace, isPlaced } from "../geo/georeference.ts";
import type { Place } from "../geo/place.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Device } from "../gl/device.ts";
import { readSurface } from "../render/passes/picking.ts";
import type { Scene } from "../render/frame.ts";
import { canvasTarget } from "../gl/render-target.ts";
import { passesOf, withScene } from "./render.ts";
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
  /** The same before the entity was turned or stretched. */
  localNormal: Vec3;
  uv: Vec2;
  /** From 0 to 1, as the shader wrote it. */
  color: Vec3;
}

/** `across` and `down` are shares of the canvas, from its top left. */
export function probe(
  world: World,
  device: Device,
  shaders: Scene["shaders"],
  across: number,
  down: number,
): Probe | undefined {
  const target = canvasTarget(device.gl);
  const [x, y] = [Math.floor(across * target.width), target.height - 1 - Math.floor(down * target.height)];
  const pass = passesOf(world, target).findLast(
    ({ clip }) => x >= clip.x && x < clip.x + clip.width && y >= clip.y && y < clip.y + clip.height,
  );
  if (!pass) return undefined;
  return withScene(world, pass, shaders, (scene) => {
    const reading = readSurface(device, scene, x, y);
    if (!reading) return undefined;
    const { batch, slot, ...surface } = reading;
    const entity = batch.entities[slot];
    const unturn = mat3.transpose([], mat3.fromMat4([], worldMatrix(world, entity)));
    const localNormal = toVec3(vec3.normalize([], vec3.transformMat3([], surface.normal, unturn)));
    return {
      ...surface,
      entity,
      localNormal,
      height: batch.geometry.heightBase + surface.local[1] * batch.geometry.heightSpan,
      ...inSource(world, entity, batch.geometry, surface.local),
    };
  });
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
