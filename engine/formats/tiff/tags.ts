// What a GeoTIFF's tags say about its coordinates and its values.
import type { GeoTIFFImage } from "geotiff";
import { WGS84 } from "../../geo/known-systems.ts";
import type { Affine } from "../../geo/georeference.ts";
import { type Coordinates, fromCorner } from "../coordinates/read-sidecars.ts";
import { fromPrj } from "../coordinates/prj.ts";
import { fromGeoKeys, type MapSystem } from "../coordinates/system.ts";
import type { StoredGrid } from "../stored-grid.ts";
import { unitOfLabel } from "../unit-labels.ts";

type Keys = NonNullable<ReturnType<GeoTIFFImage["getGeoKeys"]>>;

const [GEOGRAPHIC, PIXEL_IS_POINT, USER_DEFINED] = [2, 2, 32767];

export async function readCoordinates(image: GeoTIFFImage): Promise<Coordinates | undefined> {
  const keys = image.getGeoKeys();
  const transform = await readTransform(image);
  if (!transform && !keys) return undefined;
  const isCentred = keys?.GTRasterTypeGeoKey === PIXEL_IS_POINT;
  return {
    transform: transform && !isCentred ? fromCorner(transform) : transform,
    system: keys ? await readSystem(keys) : undefined,
  };
}

async function readTransform({ fileDirectory }: GeoTIFFImage): Promise<Affine | undefined> {
  const [dx, dy] = (await fileDirectory.loadValue("ModelPixelScale")) ?? [];
  const [column = 0, row = 0, , x = 0, y = 0] = (await fileDirectory.loadValue("ModelTiepoint")) ?? [];
  if (dx && dy) return [dx, 0, 0, -dy, x - column * dx, y + row * dy];
  const m = await fileDirectory.loadValue("ModelTransformation");
  return m && [m[0], m[4], m[1], m[5], m[3], m[7]];
}

async function readSystem(keys: Keys): Promise<MapSystem> {
  const title = /^[^|=]+$/.exec(keys.GTCitationGeoKey ?? "")?.[0];
  const system = await fromGeoKeys(keys, /^un(known|named)$/.test(title ?? "") ? undefined : title);
  // Where the keys cannot describe a system, GDAL and ArcGIS write its whole definition instead.
  const wkt = /ESRI PE String = (.*)/s.exec(keys.PCSCitationGeoKey ?? keys.GeogCitationGeoKey ?? "")?.[1];
  const written = wkt && !(system.crs && keys.ProjectedCSTypeGeoKey < USER_DEFINED) ? await fromPrj(wkt) : undefined;
  if (written?.crs) return { ...written, verticalUnit: system.verticalUnit ?? written.verticalUnit };
  return !system.crs && keys.GTModelTypeGeoKey === GEOGRAPHIC ? { ...system, crs: WGS84, unshifted: true } : system;
}

/** What the values of the first band mean. */
export async function readBandTags(image: GeoTIFFImage): Promise<Partial<StoredGrid>> {
  const { fileDirectory } = image;
  const band = ((await image.getGDALMetadata(0)) ?? {}) as Partial<Record<string, string>>;
  const noData = await fileDirectory.loadValue("GDAL_NODATA");
  // With a vertical system, the scale and offset may be the third axis of the tie point.
  const scaleZ = image.getGeoKeys()?.VerticalCSTypeGeoKey && (await fileDirectory.loadValue("ModelPixelScale"))?.[2];
  const [, , storedZ = 0, , , z = 0] = (await fileDirectory.loadValue("ModelTiepoint")) ?? [];
  const units = unitOfLabel(band.UNITTYPE);
  return {
    scale: Number(band.SCALE ?? scaleZ) || 1,
    offset: Number(band.OFFSET ?? (scaleZ && z - storedZ * scaleZ)) || 0,
    noData: noData ? parseFloat(noData) : undefined,
    ...(units && { units, unitsReason: "as the file says" }),
  };
}
