// Reads world files, .prj files, and GDAL's .aux.xml and .msk.
import { gridToMap, type Affine } from "../../geo/georeference.ts";
import { sidecarOf } from "../sidecars.ts";
import type { StoredGrid } from "../stored-grid.ts";
import type { Source } from "../types.ts";
import { unitOfLabel } from "../unit-labels.ts";
import { fromPrj } from "./prj.ts";
import type { MapSystem } from "./system.ts";

/** What a raster says about where it lies. */
export interface Coordinates {
  transform?: Affine;
  system?: MapSystem;
  /** The name of the sidecar that gave the system. */
  systemFile?: string;
}

/** Most formats give the outer corner of the first cell, where ours is its centre. */
export const fromCorner = (transform: Affine) =>
  [...transform.slice(0, 4), ...gridToMap(transform, 0.5, 0.5)] as Affine;

function sixNumbers(file: string, words: string[]): Affine {
  const numbers = words.map((word) => Number(word.replace(",", ".") || NaN)).slice(0, 6);
  if (numbers.length < 6 || !numbers.every(Number.isFinite)) throw new Error(`${file} does not hold six numbers`);
  return numbers as Affine;
}

function auxElement(source: Source, tag: string): string | undefined {
  const text = new RegExp(`<${tag}\\b[^>]*>([^<]+)`).exec(sidecarOf(source, "aux")?.text() ?? "")?.[1];
  return text?.replaceAll("&quot;", '"').trim();
}

/** As in GDAL, an .aux.xml overrides the raster's own coordinates, and the other sidecars only fill in for them. */
export async function withSidecars(own: Coordinates, source: Source): Promise<Coordinates> {
  const [aux, world, prj] = (["aux", "world", "prj"] as const).map((kind) => sidecarOf(source, kind));
  const [geoTransform, srs] = [auxElement(source, "GeoTransform"), auxElement(source, "SRS")];
  let { transform, system, systemFile } = own;
  if (geoTransform) {
    const [e, a, c, f, b, d] = sixNumbers(aux!.name, geoTransform.split(/\s*,\s*/));
    transform = fromCorner([a, b, c, d, e, f]);
  } else if (world) transform ??= sixNumbers(world.name, world.text().trim().split(/\s+/));
  if (transform && srs) [system, systemFile] = [await fromPrj(srs), aux!.name];
  else if (transform && prj && !system?.crs)
    [system, systemFile] = [{ ...system, ...(await fromPrj(prj.text())) }, prj.name];
  return { transform, system, systemFile };
}

/** What an .aux.xml says about the values of the first band, for formats that cannot hold it. */
export function auxBand(source: Source): Pick<StoredGrid, "noData" | "scale" | "offset" | "units" | "unitsReason"> {
  const [noData, scale, offset] = ["NoDataValue", "Scale", "Offset"].map((tag) => Number(auxElement(source, tag)));
  const units = unitOfLabel(auxElement(source, "UnitType"));
  return {
    ...(!Number.isNaN(noData) && { noData }),
    ...(scale && { scale }),
    ...(offset && { offset }),
    ...(units && { units, unitsReason: "as its .aux.xml file says" }),
  };
}

export const sidecarMask = async ({ width, height }: StoredGrid, source: Source): Promise<Uint8Array | undefined> =>
  sidecarOf(source, "mask") && (await import("../tiff/tiff.ts")).externalMask(source, width, height);
