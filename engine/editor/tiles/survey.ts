// Finds what to download tiles for: the route among the user's files, or the terrain that a level has.

import { property } from "../../core/property.ts";
import { decode } from "../../formats/decode.ts";
import { isPlaced, type PlacedRaster } from "../../geo/georeference.ts";
import { heightfieldOf } from "../../terrain/places.ts";
import { identifyAll, isLevelText, unpackAll } from "../import/classify.ts";
import type { InputFile } from "../import/companions.ts";
import type { LevelHost } from "../import/target-level.ts";

/** `anywhere` are the files that suit any terrain under the route: itself, and music. */
export async function surveyFiles(inputs: readonly InputFile[]) {
  const files = await identifyAll((await unpackAll(inputs)).filter((file) => !isLevelText(file)));
  const route = files.find(({ kind, slot }) => slot === "route" || kind === "route");
  return {
    route: route && (await decode(route.name, route.bytes, { as: "route" })).data,
    heights: files.find(({ kind, size, slot }) => (slot ? slot === "heights" : kind === "heights" && !size))?.name,
    anywhere: files.filter((file) => file === route || file.kind === "sound"),
  };
}

/** The heights in the level's slot for them, if they have coordinates on Earth. */
export function placedTerrain({ world, level }: LevelHost): PlacedRaster | undefined {
  const { heights } = level.slots;
  const field = heights && heightfieldOf(world, property(world, heights.path).entity);
  return field && isPlaced(field) && !field.georeference.crs.planet ? field : undefined;
}
