// Turns what a raster says about its coordinates into a georeference and a true cell size.
import { ambiguous } from "../ambiguity.ts";
import { loadProjection, type Point } from "../../geo/crs.ts";
import { WGS84 } from "../../geo/known-systems.ts";
import { centreOf, groundCellSize, northAngle } from "../../geo/footprint.ts";
import { type Affine, type Georeference, gridToMap, isPlaced, placeToGrid } from "../../geo/georeference.ts";
import type { StoredGrid } from "../stored-grid.ts";
import type { Corrections, Pixels, Reading, Source } from "../types.ts";
import { UNITS } from "../units.ts";
import { unitOfLength } from "../unit-labels.ts";
import { northUp } from "./north-up.ts";
import { auxBand, type Coordinates, withSidecars } from "./read-sidecars.ts";
import { fromEpsg, type MapSystem } from "./system.ts";

type Size = Pick<StoredGrid, "width" | "height">;

const ADVICE = 'set the "crs" correction to degrees, metres, feet or a code such as EPSG:32610';

export async function locateHeights(stored: StoredGrid, source: Source): Promise<StoredGrid> {
  const grid = { ...stored, ...auxBand(source) };
  const located = await locate(grid, grid.coordinates, source, !source.corrections.cellSize);
  if (!located) return grid;
  const { system, assumption } = located;
  const turned = northUp({ ...grid, georeference: located.georeference });
  const assumptions = [...(turned.assumptions ?? []), assumption];
  let cells: Pick<StoredGrid, "cellSize" | "cellSizeReason">;
  if (isPlaced(turned)) {
    cells = { cellSize: groundCellSize(turned), cellSizeReason: "on the ground at the centre" };
    const angle = Math.round(northAngle(turned));
    const text = `True north is ${Math.abs(angle)} degrees ${angle < 0 ? "left" : "right"} of the top edge.`;
    if (Math.abs(angle) > 5) assumptions.push({ text, used: {} });
  } else {
    const [a, b, c, d] = turned.georeference.transform.map((term) => term * (system.metresPerUnit ?? 1));
    const unit = unitOfLength(system.metresPerUnit ?? 1) ?? "its own unit";
    cells = { cellSize: [Math.hypot(a, b), Math.hypot(c, d)], cellSizeReason: `from coordinates in ${unit}` };
  }
  return { ...turned, ...cells, ...heightUnits(grid, system), assumptions };
}

function heightUnits({ units, white }: StoredGrid, { verticalUnit, metresPerUnit }: MapSystem): Partial<StoredGrid> {
  if (units) return {};
  if (verticalUnit) return { units: verticalUnit, unitsReason: "as the coordinate system says" };
  // A picture's levels are not measurements.
  if (white) return {};
  if (unitOfLength(metresPerUnit) !== "feet") return { units: "metres" };
  return { units: "feet", unitsReason: "like the map's coordinates" };
}

export async function locatePicture(reading: Reading<Pixels>, own: Coordinates | undefined, source: Source) {
  const located = await locate(reading.data, own, source, false);
  if (!located) return reading;
  const data = { ...reading.data, georeference: located.georeference };
  return { ...reading, data, assumptions: [...reading.assumptions, located.assumption] };
}

/** `refuseDoubt` is whether coordinates that could be degrees or metres are an error. */
async function locate(size: Size, own: Coordinates = {}, source: Source, refuseDoubt: boolean) {
  const { transform, system: stated, systemFile = "the file" } = await withSidecars(own, source);
  if (!transform) return undefined;
  const [a, b, c, d] = transform;
  if (!transform.every(Number.isFinite) || a * d === b * c) throw new Error("its coordinates give its cells no area");

  const { crs: corrected } = source.corrections;
  let [system, reason] = [stated ?? { crs: null }, `as ${systemFile} says`];
  if (corrected) [system, reason] = [await fromCorrection(corrected), "as corrected"];
  else if (!system.crs && !system.metresPerUnit) {
    const degrees = areDegrees(size, transform);
    if (degrees === undefined && refuseDoubt)
      throw ambiguous(
        new Error(`its cells of ${+Math.hypot(a, b).toPrecision(6)} could be degrees or metres: ${ADVICE}`),
        { crs: Math.hypot(a, b) < 1 ? "degrees" : "metres" },
      );
    if (degrees) [system, reason] = [{ ...system, crs: WGS84 }, "as the coordinates look like degrees"];
  }

  const { crs, scale = 1, unshifted } = system;
  const georeference = { crs, transform: transform.map((term) => term * scale) as Affine };
  if (crs && !(await liesInDomain({ ...size, georeference })))
    if (corrected || crs.geographic) throw new Error(`its coordinates lie outside ${crs.name}: ${ADVICE}`);
    else georeference.crs = null;

  const where = crs?.planet ? `, on a body of radius ${Math.round(crs.planet[0] / 1000)} km` : "";
  const caveat = unshifted ? " The offset of its datum is not known, so places may be a few hundred metres off." : "";
  const text = georeference.crs
    ? `The coordinate system is ${crs!.name}${where}, ${reason}.${caveat}`
    : "The coordinate system is unknown, so there is no latitude or longitude.";
  const used = { crs: corrected ?? georeference.crs?.name.match(/^EPSG:\d+$/)?.[0] };
  return { georeference, system: { verticalUnit: stated?.verticalUnit, ...system }, assumption: { text, used } };
}

async function fromCorrection(name: NonNullable<Corrections["crs"]>): Promise<MapSystem> {
  if (name === "degrees") return { crs: WGS84 };
  if (name === "metres" || name === "feet") return { crs: null, metresPerUnit: UNITS[name].metres };
  const system = await fromEpsg(Number(name.slice("EPSG:".length)));
  if (!system.crs) throw new Error(`${name} is not a known coordinate system: ${ADVICE}`);
  return system;
}

/** Whether its centre is a real place, which projects back to the centre. */
async function liesInDomain(raster: Size & { georeference: Georeference }): Promise<boolean> {
  if (!isPlaced(raster)) return false;
  await loadProjection(raster.georeference.crs);
  const centre = centreOf(raster);
  const [x, y] = placeToGrid(raster, centre);
  const error = Math.hypot(x - (raster.width - 1) / 2, y - (raster.height - 1) / 2);
  return Math.abs(centre.lat) <= 90 && error * Math.min(...groundCellSize(raster)) < 10;
}

/** For a file that gives coordinates but no system. Undefined where degrees and metres are both plausible. */
function areDegrees({ width, height }: Size, transform: Affine): boolean | undefined {
  const step = Math.hypot(transform[0], transform[1]);
  const corners: Point[] = [gridToMap(transform, 0, 0), gridToMap(transform, width - 1, height - 1)];
  if (corners.some(([x, y]) => Math.abs(x) > 360 + step || Math.abs(y) > 90 + step / 2)) return false;
  const [west, south] = [0, 1].map((axis) => Math.min(corners[0][axis], corners[1][axis]));
  const circlesGlobe = Math.abs(width * step - 360) <= 1.01 * step && south < -30;
  // No survey in metres has cells of 0.0166667.
  const isSexagesimal = step < 1 && isWhole(step * 240) && !isWhole(step * 1000);
  if (step < 0.01 || circlesGlobe || isSexagesimal) return true;
  const startsAtOrigin = Math.max(Math.abs(west), Math.abs(south)) <= 1.5 * step;
  return startsAtOrigin || step > 1 ? false : undefined;
}

const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-3;
