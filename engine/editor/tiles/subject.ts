// What tiles are wanted for: the route among the user's files, or the terrain that a level has.

import { Mesh, sourceRequest } from "../../components/mesh.ts";
import { property } from "../../core/property.ts";
import type { LevelHost } from "../../engine.ts";
import { decode } from "../../formats/decode.ts";
import { isPlaced, type PlacedRaster } from "../../geo/georeference.ts";
import { identifyAll, isLevelText, unpackAll } from "../import/classify.ts";
import type { InputFile } from "../import/companions.ts";

/** `anywhere` are the files that suit any terrain under the route: itself, and music. */
export async function surveyFiles(inputs: readonly InputFile[]) {
  const files = await identifyAll((await unpackAll(inputs)).filter((file) => !isLevelText(file)));
  const route = files.find(({ kind, slot }) => slot === "route" || kind === "route");
  return {
    route: route && (await decode(route.name, route.bytes.slice(), { as: "route" })).data,
    heights: files.find(({ kind, size, slot }) => (slot ? slot === "heights" : kind === "heights" && !size))?.name,
    anywhere: files.filter((file) => file === route || file.kind === "sound"),
  };
}

/** The heights in the level's slot for them, if they have coordinates on Earth. */
export function placedTerrain({ world, level }: LevelHost): PlacedRaster | undefined {
  const { heights } = level.slots;
  const request = heights && sourceRequest(world.get(property(world, heights.path).entity, Mesh));
  const data = request && world.assets.reading(request)?.data;
  return data?.kind === "heightfield" && isPlaced(data) && !data.georeference.crs.planet ? data : undefined;
}
