// What a file says about its coordinate system, from GeoKeys or an EPSG code. Tables load on first use.
import type { GeoKeys } from "geotiff-geokeys-to-proj4";
import type { Crs } from "../../geo/crs.ts";
import { WEB_MERCATOR, WGS84 } from "../../geo/known-systems.ts";
import type { Unit } from "../units.ts";
import { unitOfLength } from "../unit-labels.ts";

export interface MapSystem {
  /** Null for a system that is not known or not supported. */
  crs: Crs | null;
  /** Multiplies the file's coordinates into the system's, where they are in grads or run west and south. */
  scale?: number;
  /** Of x and y, where they are lengths. */
  metresPerUnit?: number;
  verticalUnit?: Unit;
  /** Its datum is an old one, whose offset from WGS 84 is not known. */
  unshifted?: boolean;
}

const USER_DEFINED = 32767;
/** Values of ProjCoordTransGeoKey. */
const [OBLIQUE_MERCATOR, POLAR_STEREOGRAPHIC] = [3, 15];
const WEB_MERCATOR_CODES = [3857, 3785, 900913, 102100, 102113];
/** The mean shift over the 48 states, good to about 10 m. The exact one needs grid files. */
const NAD27_SHIFT = "-8,160,176";

export async function fromDefinition(name: string, definition: string): Promise<MapSystem> {
  const { parseCrs } = await import("../../geo/proj4.ts");
  try {
    return parseCrs(name, definition);
  } catch {
    return { crs: null };
  }
}

/** The commonest systems need no table. */
function fromCommonCode(code: number): MapSystem | Promise<MapSystem> | undefined {
  if (code === 4326) return { crs: WGS84 };
  if (WEB_MERCATOR_CODES.includes(code)) return { crs: WEB_MERCATOR, metresPerUnit: 1 };
  const [, hemisphere, zone] = /^32([67])(0[1-9]|[1-5]\d|60)$/.exec(String(code)) ?? [];
  return zone ? fromDefinition(`EPSG:${code}`, utm(+zone, hemisphere === "7")) : undefined;
}

const utm = (zone: number, south: boolean) => `+proj=utm +zone=${zone}${south ? " +south" : ""} +datum=WGS84`;

export const fromEpsg = (code: number): Promise<MapSystem> => fromGeoKeys({ ProjectedCSTypeGeoKey: code });

export async function fromGeoKeys(keys: GeoKeys & { GTModelTypeGeoKey?: number }, title?: string): Promise<MapSystem> {
  const { ProjectedCSTypeGeoKey: projected, GeographicTypeGeoKey: geographic, ProjLinearUnitsGeoKey: unit } = keys;
  const isCode = (code?: number) => (code && code !== USER_DEFINED ? code : undefined);
  const isProjected = keys.GTModelTypeGeoKey === 1;
  const code = isCode(projected) ?? (isProjected ? undefined : isCode(geographic));
  const common = code && (unit ?? 9001) === 9001 ? await fromCommonCode(code) : undefined;
  const isVertical = !!(keys.VerticalCSTypeGeoKey ?? keys.VerticalUnitsGeoKey);
  if (common && !isVertical) return common;

  const { toProj4 } = await import("geotiff-geokeys-to-proj4");
  // The library would prefer the geographic code to the projected one, and a vertical system to its stated unit.
  const { proj4, conversionParameters, isGCS, errors } = toProj4({
    ...keys,
    GeographicTypeGeoKey: isCode(projected) ? undefined : geographic,
    VerticalCSTypeGeoKey: keys.VerticalUnitsGeoKey ? undefined : keys.VerticalCSTypeGeoKey,
  });
  const { x: factor, z } = conversionParameters;
  const hasUnit =
    (isCode(keys.VerticalUnitsGeoKey) ?? isCode(keys.VerticalCSTypeGeoKey)) && !errors.verticalCsNotSupported;
  const verticalUnit = hasUnit ? unitOfLength(Math.abs(z)) : undefined;
  if (common) return { ...common, verticalUnit };

  const unsupported =
    errors.CRSNotSupported ?? errors.conversionNotSupported ?? errors.coordinateTransformationNotSupported;
  if (
    unsupported ||
    (isProjected && isGCS) ||
    !/\+(a|ellps)=/.test(proj4) ||
    proj4.includes("+axis=sw") ||
    keys.ProjCoordTransGeoKey === OBLIQUE_MERCATOR
  ) {
    const metresPerUnit = unit
      ? toProj4({ ProjCoordTransGeoKey: 1, ProjLinearUnitsGeoKey: unit }).conversionParameters.x
      : 1;
    return { crs: null, verticalUnit, metresPerUnit: isProjected || unit ? metresPerUnit : undefined };
  }
  const isComplete = /\+towgs84|\+ellps=WGS84/.test(proj4);
  const units = !isGCS && (unit || factor !== 1) ? ` +to_meter=${factor}` : "";
  // A latitude of true scale that the keys lack is written with no value.
  const definition =
    proj4.replace("+lat_ts ", "") +
    units +
    polarParameters(keys) +
    (isComplete ? "" : await listedParameters(code ?? isCode(geographic)));
  return {
    ...(await fromDefinition(code ? `EPSG:${code}` : (title ?? "Custom"), definition)),
    scale: isGCS ? factor : proj4.includes("+axis=ws") ? -1 : 1,
    verticalUnit,
  };
}

/** The library takes a polar stereographic's latitude of true scale for its origin, and drops its meridian. */
function polarParameters(keys: GeoKeys): string {
  if (keys.ProjCoordTransGeoKey !== POLAR_STEREOGRAPHIC) return "";
  const { ProjNatOriginLatGeoKey: lat = 90, ProjStraightVertPoleLongGeoKey: lon = keys.ProjNatOriginLongGeoKey ?? 0 } =
    keys;
  return ` +lat_0=${90 * Math.sign(lat)} +lat_ts=${lat} +lon_0=${lon}`;
}

/**
 * What the GeoKeys library leaves out of an EPSG definition: the variant of an oblique Mercator, and the datum shift,
 * without which an older national grid is up to 500 m off.
 */
export async function listedParameters(code?: number): Promise<string> {
  if (!code) return "";
  const { default: list } = await import("proj4-list");
  const parameters = list[`EPSG:${code}`]?.[1].match(/ \+(towgs84=\S+|datum=\S+|no_uoff)/g) ?? [];
  return parameters.join("").replace("datum=NAD27", `towgs84=${NAD27_SHIFT}`);
}
