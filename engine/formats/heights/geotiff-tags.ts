// What a GeoTIFF's tags say about cell size, units, orientation and no-data.
import type { GeoTIFFImage } from "geotiff";
import { metresIn, type StoredGrid } from "../stored-grid.ts";
import { type CellSize, cellFromDegrees, EQUATOR_RADIUS, guessCellSize } from "./geography.ts";

type Keys = NonNullable<ReturnType<GeoTIFFImage["getGeoKeys"]>>;
type Place = Pick<StoredGrid, "units" | "unitsReason" | "firstRow" | "noData"> & CellSize;

// Codes of the GeoTIFF standard and the EPSG registry.
const [PROJECTED, GEOGRAPHIC] = [1, 2];
const unitsByCode: Record<number, StoredGrid["units"]> = {
  9001: "metres",
  9002: "feet",
  9003: "feet",
  9036: "kilometres",
};
const WEB_MERCATOR = [3857, 3785, 900913];
const VERTICAL_SYSTEMS_IN_FEET = [5702, 6358, 6360, 8228];

/** A stored value times `scale`, plus `offset`, is a height. `placed` is whether the file is tied to a map. */
export async function georeference(
  image: GeoTIFFImage,
): Promise<Place & { scale: number; offset: number; placed: boolean }> {
  const keys = image.getGeoKeys() ?? {};
  const band = ((await image.getGDALMetadata(0)) ?? {}) as Partial<Record<string, string>>;
  const noDataText = (await image.fileDirectory.loadValue("GDAL_NODATA")) ?? "";
  const noData = Number.isNaN(parseFloat(noDataText)) ? undefined : parseFloat(noDataText);
  const steps = await pixelSteps(image);

  const mapUnits = unitsByCode[keys.ProjLinearUnitsGeoKey] ?? unitsIn(keys.PCSCitationGeoKey ?? keys.GTCitationGeoKey);
  const stated =
    unitsByCode[keys.VerticalUnitsGeoKey] ??
    unitsIn(band.UNITTYPE) ??
    (VERTICAL_SYSTEMS_IN_FEET.includes(keys.VerticalCSTypeGeoKey) ? "feet" : undefined);
  return {
    placed: steps !== undefined,
    scale: Number(band.SCALE) || 1,
    offset: Number(band.OFFSET) || 0,
    noData,
    units: stated ?? (mapUnits === "feet" ? "feet" : steps && "metres"),
    unitsReason: stated ? "as the file says" : mapUnits === "feet" ? "like the map's coordinates" : undefined,
    firstRow: steps?.southUp ? "south" : "north",
    ...(steps && cellSize(steps, image.getHeight(), keys, mapUnits)),
  };
}

function unitsIn(text = ""): StoredGrid["units"] {
  if (/\b(ft|ftUS|feet|foot)\b|foot_us/i.test(text)) return "feet";
  return /^(m|met(er|re)s?)$/i.test(text) ? "metres" : undefined;
}

interface Steps {
  dx: number;
  dy: number;
  /** Of the first row and column. */
  x: number;
  y: number;
  southUp: boolean;
}

async function pixelSteps({ fileDirectory }: GeoTIFFImage): Promise<Steps | undefined> {
  const scale = await fileDirectory.loadValue("ModelPixelScale");
  const [column = 0, row = 0, , x = 0, y = 0] = (await fileDirectory.loadValue("ModelTiepoint")) ?? [];
  const m = await fileDirectory.loadValue("ModelTransformation");
  if (scale?.[0] && scale[1]) {
    const [dx, dy] = scale;
    return { dx: Math.abs(dx), dy: Math.abs(dy), x: x - column * dx, y: y + row * dy, southUp: dy < 0 };
  }
  if (m) return { dx: Math.hypot(m[0], m[4]), dy: Math.hypot(m[1], m[5]), x: m[3], y: m[7], southUp: m[5] > 0 };
}

function cellSize({ dx, dy, x, y, southUp }: Steps, rows: number, keys: Keys, mapUnits: StoredGrid["units"]): CellSize {
  const south = southUp ? y : y - rows * dy;
  const middle = south + (rows * dy) / 2;
  if (keys.GTModelTypeGeoKey === GEOGRAPHIC) return cellFromDegrees(dx, dy, middle);
  if (WEB_MERCATOR.includes(keys.ProjectedCSTypeGeoKey)) {
    const shrink = 1 / Math.cosh(middle / EQUATOR_RADIUS);
    return { cellSize: [dx * shrink, dy * shrink], cellSizeReason: "on the ground, without Web Mercator's stretch" };
  }
  if (keys.GTModelTypeGeoKey !== PROJECTED && !mapUnits) return guessCellSize(x, south, dx, dy, rows);
  const metres = metresIn[mapUnits ?? "metres"];
  return {
    cellSize: [dx * metres, dy * metres],
    cellSizeReason: `from the map's coordinates in ${mapUnits ?? "metres"}`,
  };
}
