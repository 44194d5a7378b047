// What a file says about its coordinate system, from a PROJ string, WKT or an EPSG code. Tables load on first use.
import type { GeoKeys } from "geotiff-geokeys-to-proj4";
import { type Crs, WEB_MERCATOR, WGS84 } from "../../geo/crs.ts";
import { type Unit, unitOfLabel, unitOfLength } from "../units.ts";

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
const WEB_MERCATOR_CODES = [3857, 3785, 900913, 102100, 102113];
/** The mean shift over the 48 states, good to about 10 m. The exact one needs grid files. */
const NAD27_SHIFT = "-8,160,176";

async function fromDefinition(name: string, definition: string): Promise<MapSystem> {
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
  if (unsupported || (isProjected && isGCS) || !/\+(a|ellps)=/.test(proj4) || proj4.includes("+axis=sw")) {
    const metresPerUnit = unit
      ? toProj4({ ProjCoordTransGeoKey: 1, ProjLinearUnitsGeoKey: unit }).conversionParameters.x
      : 1;
    return { crs: null, verticalUnit, metresPerUnit: isProjected || unit ? metresPerUnit : undefined };
  }
  const units = !isGCS && (unit || factor !== 1) ? ` +to_meter=${factor}` : "";
  const definition = proj4 + units + (await datumShift(proj4, code ?? isCode(geographic)));
  return {
    ...(await fromDefinition(code ? `EPSG:${code}` : (title ?? "Custom"), definition)),
    scale: isGCS ? factor : proj4.includes("+axis=ws") ? -1 : 1,
    verticalUnit,
  };
}

/** The GeoKeys library has no datum shifts, without which an older national grid is up to 500 m off. */
async function datumShift(definition: string, code?: number): Promise<string> {
  if (!code || /\+towgs84|\+ellps=WGS84/.test(definition)) return "";
  const { default: list } = await import("proj4-list");
  const [shift = ""] = / \+(towgs84|datum)=\S+/.exec(list[`EPSG:${code}`]?.[1] ?? "") ?? [];
  return shift.includes("NAD27") ? ` +towgs84=${NAD27_SHIFT}` : shift;
}

/** The first node with such a keyword, up to its closing bracket. */
function wktNode(wkt: string, keyword: RegExp): string | undefined {
  const start = wkt.search(keyword);
  for (let at = start, depth = 0; start >= 0 && at < wkt.length; at++) {
    if (wkt[at] === "[") depth++;
    if (wkt[at] === "]" && --depth === 0) return wkt.slice(start, at + 1);
  }
  return undefined;
}

const lastUnit = (node = "") =>
  Number([...node.matchAll(/UNIT\s*\["[^"]*",\s*([\d.e+-]+)/gi)].at(-1)?.[1]) || undefined;

/** The text of a .prj file: WKT of any dialect, a PROJ string, or ArcInfo's older list of keywords. */
export async function fromPrj(text: string): Promise<MapSystem> {
  if (/^\s*\+proj=/.test(text)) return fromDefinition("Custom", text.trim());
  const verticalUnit = unitOfLength(lastUnit(wktNode(text, /\bVERT(_?CS|CRS)\s*\[/i)));
  const wkt = wktNode(text, /\b(PROJCR?S|GEO[GD]CR?S)\s*\[/i);
  if (!wkt) {
    const entry = (key: string) => new RegExp(`^${key}\\s+(.*\\S)`, "im").exec(text)?.[1];
    const [zone, south] = [Number(entry("zone")), !!Number(entry("yshift"))];
    const system = await fromNames(entry("projection"), entry("datum"), south ? -Math.abs(zone) : zone, entry("units"));
    return { metresPerUnit: lastUnit(text), ...system, verticalUnit: unitOfLabel(entry("zunits")) };
  }
  const code = /Auxiliary_Sphere|Pseudo.Mercator/i.test(wkt)
    ? 3857
    : Number(/"EPSG",\s*"?(\d+)"?\s*\]\s*\]$/.exec(wkt)?.[1]);
  const listed = code ? await fromEpsg(code) : undefined;
  if (listed?.crs) return { ...listed, verticalUnit };

  const name = /"([^"]*)"/.exec(wkt)?.[1].replaceAll("_", " ") ?? "Custom";
  const shifted = wkt.replace(
    /DATUM\["[^"]*North.American[^"]*1927",\s*SPHEROID\[[^\]]*\](?=\])/i,
    `$&,TOWGS84[${NAD27_SHIFT}]`,
  );
  const metresPerUnit = /^PROJ/i.test(wkt) ? lastUnit(wkt) : undefined;
  return { metresPerUnit, ...(await fromDefinition(name, shifted)), verticalUnit };
}

/** As ArcInfo and ENVI name a system. Southern UTM zones are negative. */
export async function fromNames(projection = "", datum = "", zone = 0, units?: string): Promise<MapSystem> {
  const isFeet = unitOfLabel(units) === "feet";
  // NAD 83 is within 2 m of WGS 84.
  const isModern = /wgs.?84|nad.?83|1983|^$/i.test(datum);
  if (/^geographic/i.test(projection)) return { crs: WGS84, unshifted: !isModern };
  if (/^utm$/i.test(projection) && zone && !isFeet)
    return { ...(await fromEpsg(32600 + (zone < 0 ? 100 - zone : zone))), unshifted: !isModern };
  return projection ? { crs: null, metresPerUnit: isFeet ? 0.3048 : 1 } : { crs: null };
}
