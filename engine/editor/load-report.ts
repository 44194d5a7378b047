// What a level read from the user's files, and how much steeper than life it draws their heights.

import { mat4 } from "gl-matrix";
import { Mesh } from "../components/mesh.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Heightfield } from "../formats/types.ts";
import { proportions } from "../geometry/proportions.ts";
import { geometryOf } from "../scene/geometry.ts";
import { worldMatrix } from "../scene/transform.ts";
import { fileNameOf } from "../core/assets.ts";
import { describe, reportLines } from "../formats/report.ts";
import { filesInUse } from "../level/references.ts";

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
  const times = Number((exaggeration * verticalScale(world, entity)).toPrecision(3));
  return times === 1 ? "Drawn in true proportion." : `Drawn ${times} times steeper than life.`;
}

/** The text of each file's report. */
export function loadReport(world: World): string[] {
  const { assets } = world;
  const userFiles = filesInUse(world).filter(({ source }) => assets.files.has(source));
  const reports = userFiles.map((request) => {
    const reading = assets.reading(request)!;
    const name = fileNameOf(request.source) + (request.more ? ` and ${request.more.length} more` : "");
    const lines = reportLines(describe(name, reading));
    const entity = world.query(Mesh).find((each) => [world.get(each, Mesh).source].flat()[0] === request.source);
    if (reading.data.kind === "heightfield" && entity !== undefined)
      lines.push(exaggerationLine(world, entity, reading.data));
    return lines.join("\n  ");
  });
  return [...new Set(reports)];
}
