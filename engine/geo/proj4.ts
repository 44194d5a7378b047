// Everything that needs proj4, which is loaded on first use.

import proj4 from "proj4";
import type { Crs, Point, Projection } from "./crs.ts";
import { WGS84_ELLIPSOID } from "./place.ts";

/** What proj4 parses from a definition, and leaves out of its types. */
interface Parsed {
  projName: string;
  lat0: number;
  lat1?: number;
  lat_ts?: number;
  to_meter?: number;
  datum: { datum_params?: number[] };
}

function parse(definition: string) {
  const system = new proj4.Proj(definition) as InstanceType<typeof proj4.Proj> & Parsed;
  const is = (name: string) => system.names.includes(name);
  // ESRI and GeoTIFF call a cylinder's latitude of true scale its standard parallel, which proj4 then ignores.
  const hasParallel = is("merc") || is("cea") || (is("eqc") && system.lat1 !== system.lat0);
  if (hasParallel) system.lat_ts ||= system.lat1 ?? 0;
  // GDAL has long written plate carrée with the sphere's formulas, even on an ellipsoid. The two differ by up to 25 km.
  if (is("eqc")) system.es = 0;
  if (hasParallel || is("eqc")) system.init();
  return system;
}

/**
 * The system that a PROJ string or WKT defines, the metres in its unit, and whether it is on an old datum whose offset
 * from WGS 84 is unknown. Throws if proj4 does not support it.
 */
export function parseCrs(name: string, definition: string): { crs: Crs; metresPerUnit?: number; unshifted: boolean } {
  const { projName, a, b, to_meter = 1, datum } = parse(definition);
  const crs: Crs = { name, definition, geographic: projName === "longlat" };
  if (Math.abs(a / WGS84_ELLIPSOID[0] - 1) > 0.01) crs.planet = [a, b];
  const unshifted = !crs.planet && a !== b && a !== WGS84_ELLIPSOID[0] && !datum.datum_params;
  return { crs, metresPerUnit: crs.geographic ? undefined : to_meter, unshifted };
}

export function createProjection({ definition, planet }: Crs): Projection {
  const converter = proj4(
    new proj4.Proj(planet ? `+proj=longlat +a=${planet[0]} +b=${planet[1]}` : "WGS84"),
    parse(definition!),
  );
  function convert(direction: "forward" | "inverse", point: Point): Point {
    // Outside their domain, some projections throw and others give null.
    try {
      const [x, y] = converter[direction](point);
      return [x ?? NaN, y ?? NaN];
    } catch {
      return [NaN, NaN];
    }
  }
  return {
    forward: ({ lat, lon }) => convert("forward", [lon, lat]),
    inverse(point) {
      const [lon, lat] = convert("inverse", point);
      return { lat, lon };
    },
  };
}
