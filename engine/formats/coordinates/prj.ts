// Coordinate systems written as text: .prj files, and the headers and tags that quote them.
import { WGS84 } from "../../geo/known-systems.ts";
import { unitOfLabel, unitOfLength } from "../unit-labels.ts";
import { fromDefinition, fromEpsg, listedParameters, type MapSystem } from "./system.ts";

/** ESRI's WKT gives no datum shift. These are the EPSG codes of common datums whose names proj4 does not know. */
const DATUMS = {
  "North_American_(Datum_)?1927": 4267,
  Deutsches_Hauptdreiecksnetz: 4314,
  "European_(Datum_)?1950": 4230,
  Monte_Mario: 4265,
  Tokyo: 4301,
  NTF: 4275,
  GGRS_1987: 4121,
  Israel: 4141,
  Hungarian_1972: 4237,
  TM75: 4300,
  Belge_1972: 4313,
  Pulkovo_1942: 4284,
};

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
  const isProjected = /^PROJ/i.test(wkt);
  const metresPerUnit = isProjected ? lastUnit(wkt) : undefined;
  const scale = /South_Orientated/i.test(wkt) ? -1 : !isProjected && /UNIT\["grad/i.test(wkt) ? 0.9 : 1;
  return { metresPerUnit, ...(await fromDefinition(name, await forProj4(wkt))), scale, verticalUnit };
}

/** Rewrites the names in ESRI's dialect that proj4 would misread or not know. */
async function forProj4(wkt: string): Promise<string> {
  const [datum = "", name = ""] = /DATUM\["(?:D_)?([^"]*)",\s*SPHEROID\[[^\]]*\](?=\])/i.exec(wkt) ?? [];
  const code = Object.entries(DATUMS).find(([pattern]) => new RegExp(`^${pattern}$`).test(name))?.[1];
  const [, key, value] = /\+(towgs84|datum)=(\S+)/.exec(await listedParameters(code)) ?? [];
  const shifted = key === "datum" ? datum.replace(name, value) : `${datum.replace(name, "shifted")},TOWGS84[${value}]`;
  return (
    (key ? wkt.replace(datum, shifted) : wkt)
      .replace(/"(Behrmann|Cylindrical_Equal_Area)"(?=\])/, '"cea"')
      .replace('"Longitude_Of_Origin"', '"Central_Meridian"')
      // proj4 takes the pole from the sign of the standard parallel, but only under this name.
      .replace('"Stereographic_North_Pole"]', '"Stereographic_South_Pole"]')
  );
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
