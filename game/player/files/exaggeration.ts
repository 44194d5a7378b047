// How much steeper than life heights are drawn. The page's load report and the command both say so.

import { mat4 } from "gl-matrix";
import { Mesh } from "../../../engine/components/mesh.ts";
import type { Entity } from "../../../engine/core/store.ts";
import type { World } from "../../../engine/core/world.ts";
import type { Heightfield } from "../../../engine/formats/types.ts";
import { proportions } from "../../../engine/geometry/proportions.ts";
import { geometryOf } from "../../../engine/scene/geometry.ts";
import { worldMatrix } from "../../../engine/scene/transform.ts";
import { formatNumber } from "../ui/format.ts";

/** The entity's vertical scale over its horizontal one, in the world. */
export function verticalScale(world: World, entity: Entity): number {
  const [across, up] = mat4.getScaling([], worldMatrix(world, entity)) as number[];
  return Number((up / across).toPrecision(6));
}

export function exaggerationLine(world: World, entity: Entity, field: Heightfield): string {
  const geometry = geometryOf(world, entity);
  const { exaggeration } =
    geometry?.kind === "terrain" ? geometry : proportions(field, field.max - field.min || 1, world.get(entity, Mesh));
  if (exaggeration === null) return "Its true proportions are unknown, so the level chooses the relief.";
  const times = formatNumber(exaggeration * verticalScale(world, entity), 3);
  return times === "1" ? "Drawn in true proportion." : `Drawn ${times} times steeper than life.`;
}
