// Reprojects pictures onto a terrain's grid, as one texture. Finer pictures lie over coarser ones.
import { ambiguous } from "./ambiguity.ts";
import { loadProjection, type Point } from "../geo/crs.ts";
import { type Georeference, isPlaced, regrid } from "../geo/georeference.ts";
import type { DrapeTarget, NamedReading, Pixels, Reading } from "./types.ts";
import { type Bounds, describeExtent, type Grid, gridMapping, overlap, sourceStep } from "./warp.ts";
import { drawOver, fillTransparent, meanColor } from "./warp-pixels.ts";

interface Layer {
  picture: Pixels & Grid;
  /** The part of the terrain that it may cover. */
  bounds: Bounds;
  /** Its pixels to one terrain cell, along the terrain's rows and columns. */
  detail: Point;
  note: string;
}

/** A small, fine picture on a large, coarse one must not make the texture vastly larger than both. */
const [MAX_GROWTH, MIN_BUDGET] = [4, 4096 ** 2];
/** The report describes up to this many pictures one by one. Of more, it describes the first. */
const MAX_NOTES = 3;
/** Coarse pictures get at least this many texels along the longer side, so that resampling does not soften them. */
const MIN_SIDE = 1024;
/** Shows where there is no picture, on a surface with no ground of its own. */
const GREY = 0x707070;
const IDENTITY: Georeference = { crs: null, transform: [1, 0, 0, 1, 0, 0] };

const middleOf = ([left, top, right, bottom]: Bounds): Point => [(left + right) / 2, (top + bottom) / 2];

/** A grid of that many pixels whose outer edges are `bounds` in the terrain's grid. */
function gridOver(terrain: Grid, [left, top, right, bottom]: Bounds, width: number, height: number): Grid {
  const step: Point = [(right - left) / width, (bottom - top) / height];
  return { width, height, georeference: regrid(terrain.georeference, [left + step[0] / 2, top + step[1] / 2], step) };
}

function layerFor({ name, data }: NamedReading<Pixels>, terrain: Grid & DrapeTarget, stretch: boolean): Layer {
  const whole: Bounds = [0, 0, terrain.width - 1, terrain.height - 1];
  const stretched = (why: string): Layer => ({
    picture: { ...data, ...gridOver(terrain, whole, data.width, data.height) },
    bounds: whole,
    detail: [data.width / whole[2], data.height / whole[3]],
    note: `${name} is stretched to the terrain's edges, ${why}.`,
  });
  if (stretch) return stretched("as asked");
  if (!data.georeference) return stretched("since it has no coordinates");
  if (terrain.georeference === IDENTITY) return stretched("since the terrain has no coordinates");

  const picture = data as Pixels & Grid;
  const bounds = overlap(terrain, picture, 0.5);
  if (bounds[0] < bounds[2] && bounds[1] < bounds[3]) {
    const [x, y] = middleOf(bounds);
    const map = gridMapping(terrain, picture);
    const [here, ...neighbours] = [map(x, y), map(x + 1, y), map(x, y + 1)];
    const detail = neighbours.map((point) => Math.hypot(point[0] - here[0], point[1] - here[1])) as Point;
    const system =
      isPlaced(picture) && isPlaced(terrain)
        ? `from ${picture.georeference.crs.name}`
        : "by its coordinates, taken to be in the terrain's system";
    const note = `${name} is placed ${system}, and resampled from ${data.width} x ${data.height}.`;
    if (Number.isFinite(detail[0] + detail[1])) return { picture, bounds, detail, note };
  }
  if (!isPlaced(terrain)) return stretched("since the terrain's coordinate system is unknown");
  const extents = `It covers ${describeExtent(picture)}, and ${terrain.name} covers ${describeExtent(terrain)}.`;
  const advice = 'To use it anyway, set the "fit" correction to stretch.';
  throw ambiguous(new Error(`${name} misses the terrain. ${extents} ${advice}`), { fit: "stretch" });
}

/** `stretch` disregards the pictures' coordinates. */
export async function drape(
  readings: NamedReading<Pixels>[],
  target: DrapeTarget,
  maxSide = Infinity,
  stretch = false,
): Promise<Reading<Pixels>> {
  // The terrain may have been read in another thread.
  if (isPlaced(target)) await loadProjection(target.georeference.crs);
  const terrain = { ...target, georeference: target.georeference ?? IDENTITY };
  const layers = readings.map((reading) => layerFor(reading, terrain, stretch));
  const notes = layers.map(({ note }) => note);
  if (notes.length > MAX_NOTES) notes.splice(1, Infinity, `There are ${layers.length} pictures in all.`);
  // Of pictures with the same detail, the first lies on top.
  const fineness = ({ detail }: Layer) => +(detail[0] * detail[1]).toPrecision(3);
  layers.reverse().sort((a, b) => fineness(a) - fineness(b));

  const whole: Bounds = [0, 0, terrain.width - 1, terrain.height - 1];
  const used = whole.map((_, i) => (i < 2 ? Math.min : Math.max)(...layers.map(({ bounds }) => bounds[i]))) as Bounds;
  const bounds = target.hasGround ? used : whole;
  const full = layers.at(-1)!.detail.map((detail, axis) => detail * (bounds[axis + 2] - bounds[axis]));
  const given = readings.reduce((sum, { data }) => sum + data.width * data.height, 0);
  const scale = Math.min(
    Math.max(1, Math.min(2, MIN_SIDE / Math.max(...full))),
    maxSide / Math.max(...full),
    Math.sqrt(Math.max(MIN_BUDGET, MAX_GROWTH * given) / (full[0] * full[1])),
  );
  const [width, height] = full.map((side) => Math.max(1, Math.round(side * scale)));
  const data = {
    kind: "pixels" as const,
    ...gridOver(terrain, bounds, width, height),
    data: new Uint8Array(4 * width * height),
  };
  for (const { picture, bounds: own } of layers) {
    const centre = gridMapping(terrain, data)(...middleOf(own));
    drawOver(data, picture, sourceStep(data, picture, centre));
  }
  fillTransparent(data, target.hasGround ? meanColor(data) : GREY);

  if (scale < 0.99)
    notes.push(`The finest is reduced to ${Math.round(100 * scale)}% of its detail, to fit what can be drawn.`);
  const [{ format, assumptions }] = readings;
  const fit = { text: notes.join(" "), used: { fit: stretch ? "stretch" : "coordinates" } } as const;
  const [left, top, right, bottom] = bounds.map((edge, i) => edge / whole[2 + (i % 2)]);
  const isCropped = bounds.some((edge, i) => edge !== whole[i]);
  return {
    format,
    data: { ...data, ...(isCropped && { covers: [left, 1 - bottom, right, 1 - top] }) },
    assumptions: [fit, ...assumptions],
  };
}
