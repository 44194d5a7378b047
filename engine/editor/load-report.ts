// What a level read from the user's files, and how much steeper than life it draws their heights.

import { mat4 } from "gl-matrix";
import { Material, textureRequest } from "../components/material.ts";
import { Mesh, sourceRequest } from "../components/mesh.ts";
import { Music } from "../components/music.ts";
import { Route } from "../components/route.ts";
import { property, type Property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Heightfield, Reading, RouteData } from "../formats/types.ts";
import { isUnitless, proportions } from "../geometry/proportions.ts";
import type { Slot } from "../level/schema.ts";
import { geometryOf } from "../scene/geometry.ts";
import { worldMatrix } from "../scene/transform.ts";
import { fileNameOf, type AssetRequest } from "../core/assets.ts";
import { describe, factLines, reportLines } from "../formats/report.ts";
import { routeOf } from "../terrain/placed-route.ts";
import { filesInUse } from "../level/references.ts";

function exaggerationLine(world: World, entity: Entity, field: Heightfield): string {
  const geometry = geometryOf(world, entity);
  const { exaggeration } =
    geometry?.kind === "terrain" ? geometry : proportions(field, field.max - field.min || 1, world.get(entity, Mesh));
  if (isUnitless(field) && world.get(entity, Mesh).shape === "bezier") return "Heights are in patch units, as written.";
  if (exaggeration === null) return "Its true proportions are unknown, so the level chooses the relief.";
  const [across, up] = mat4.getScaling([], worldMatrix(world, entity)) as number[];
  const times = Number(((exaggeration * up) / across).toPrecision(3));
  return times === 1 ? "Drawn in true proportion." : `Drawn ${times} times steeper than life.`;
}

/** Dropping jitter shortens most tracks a little. A loss of this share of the length is reported. */
const NOTABLE_LOSS = 0.2;

function filmedLengthLines(world: World, data: RouteData): string[] {
  const route = world
    .query(Route)
    .map((entity) => routeOf(world, entity))
    .find((each) => each?.data === data);
  if (!route || route.length > (1 - NOTABLE_LOSS) * data.length) return [];
  return [`Only ${(route.length / 1000).toFixed(2)} km is filmed. The rest is off the terrain, or jitter at stops.`];
}

const nameOf = ({ source, more }: AssetRequest) => fileNameOf(source) + (more ? ` and ${more.length} more` : "");

/** Measuring a large mesh takes a while. */
const measured = new WeakMap<Reading["data"], string[]>();

function requestAt(world: World, { entity, type, key }: Property, source: string): AssetRequest | undefined {
  if (type === Mesh) return sourceRequest(world.get(entity, Mesh));
  if (type === Material && key === "texture")
    return textureRequest(world.get(entity, Material), world.get(entity, Mesh));
  return { source, as: type === Route ? "route" : "picture" };
}

/** What the file in a slot held, and what was assumed. The level's own pictures have no report. */
export function slotReport(world: World, { path, label }: Slot) {
  const target = property(world, path);
  const [source, ...others] = [target.read()].flat() as string[];
  if (!source) return undefined;
  if (target.type === Music) {
    const lines = ["In use as music. A video trims or repeats it, and fades it out."];
    return { name: fileNameOf(source), lines, assumptions: [] };
  }
  const request = requestAt(world, target, source);
  const reading = request && world.assets.reading(request);
  if (!reading || (request.as === "picture" && !world.assets.files.has(source))) return undefined;
  const [name, { data, assumptions }] = [nameOf(request), reading];
  if (!measured.has(data)) measured.set(data, factLines(describe(name, reading)));
  const lines = [...measured.get(data)!];
  const faces = others.length > 0 && !request.more ? `, with ${others.length} more faces` : "";
  if (data.kind === "pixels") lines.push(`In use as ${label.toLowerCase()}${faces}.`);
  if (data.kind === "heightfield") lines.push(exaggerationLine(world, target.entity, data));
  if (data.kind === "route") lines.push(...filmedLengthLines(world, data));
  return { name, lines, assumptions };
}

/** The text of the report of each of the user's files. */
export function loadReport(world: World): string[] {
  const { assets } = world;
  const userFiles = filesInUse(world).filter(({ source }) => assets.files.has(source));
  const reports = userFiles.map((request) => {
    const reading = assets.reading(request)!;
    const lines = reportLines(describe(nameOf(request), reading));
    const entity = world.query(Mesh).find((each) => [world.get(each, Mesh).source].flat()[0] === request.source);
    if (reading.data.kind === "heightfield" && entity !== undefined)
      lines.push(exaggerationLine(world, entity, reading.data));
    if (reading.data.kind === "route") lines.push(...filmedLengthLines(world, reading.data));
    return lines.join("\n  ");
  });
  return [...new Set(reports)];
}
