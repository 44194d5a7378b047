// Lays out a route's elevation profile and its running figures: one above the other, or side by side in a wide or low frame.

import type { Vec3 } from "../core/fields.ts";
import { circle, cssColor, halo, unitOf } from "./sprite.ts";
import type { Box, OverlayFrame, Shape, Sprite } from "./sprite.ts";
import { formatDistance, formatHeight, type Quantity, type UnitSystem } from "./units.ts";

/** Lengths are in metres. */
export interface RouteProfile {
  /** At even distances from start to end. */
  heights: readonly number[];
  length: number;
  climb: number;
  /** Where the marker is. */
  now: { distance: number; height: number; climb: number };
  color: Vec3;
}

/** A smaller range of heights does not fill the chart, so that a flat walk looks flat. */
const MIN_RELIEF = 120;
/** A planned flight keeps the route above this share of the frame's height. */
const ROUTE_BOTTOM = 0.72;

function chart(box: Box, { heights, length, now, color }: RouteProfile, unit: number): Sprite[] {
  const { width, height } = box;
  const low = Math.min(...heights);
  const relief = Math.max(MIN_RELIEF, Math.max(...heights) - low);
  const last = heights.length - 1;
  const yOf = (metres: number) => height * (0.86 - (0.8 * (metres - low)) / relief);
  const points = heights.map((metres, i) => `${((i / last) * width).toFixed(2)} ${yOf(metres).toFixed(2)}`);

  const along = length > 0 ? Math.min(1, now.distance / length) * last : 0;
  const before = Math.min(last - 1, Math.floor(along));
  const x = (along / last) * width;
  const y = yOf(heights[before] + (heights[before + 1] - heights[before]) * (along - before));
  const [whole, done] = [points, [...points.slice(0, before + 1), `${x} ${y}`]].map((list) => `M${list.join("L")}`);
  const area = (line: string, colors: string[]): Shape => ({
    path: `${line}V${height}H0z`,
    fill: { top: 0, bottom: height, colors },
  });
  const layer = (id: string, shapes: Shape[]): Sprite => ({ id, box, shapes, bleed: 2 * unit, opacity: 1 });
  return [
    layer("profile", [
      area(whole, ["#ffffff47", "#ffffff0d"]),
      { path: whole, stroke: "#ffffffb3", lineWidth: 0.18 * unit },
    ]),
    layer("progress", [
      area(done, [cssColor(color, 0.7), cssColor(color, 0.15)]),
      { path: done, stroke: cssColor(color), lineWidth: 0.36 * unit },
      { path: circle(x, y, 0.9 * unit), fill: "#fff", shadows: halo(2 * unit, 0.6) },
      { path: circle(x, y, 0.55 * unit), fill: cssColor(color) },
    ]),
  ];
}

export const profileMargin = (frame: OverlayFrame): number =>
  Math.max(6 * unitOf(frame), frame.width / 2 - 84 * unitOf(frame));

/** `bottom` is the lowest that it may reach. */
export function layoutProfile(frame: OverlayFrame, route: RouteProfile, system: UnitSystem, bottom: number): Sprite[] {
  const { measure } = frame;
  const { now, length } = route;
  const unit = unitOf(frame);
  const captionFont = { size: 1.6 * unit, weight: 600, tracking: 0.11 };
  const valueFont = { size: 4.4 * unit, weight: 600, tracking: -0.025, tabular: true };
  const unitFont = { size: 2.3 * unit, weight: 500 };
  // The page's bar or a long credit may leave too little room below the route for two rows.
  const room = bottom - ROUTE_BOTTOM * frame.height - 1.4 * unit;
  const isLow = room < 16 * unit;
  const [space, figureHeight, gutter] = [0.6 * unit, 6.4 * unit, (isLow ? 3 : 4.5) * unit];

  const extremes = [Math.min, Math.max].map((pick) => formatHeight(pick(...route.heights), system));
  // Each column is as wide as its widest value, so nothing shifts as the numbers grow.
  const column = (caption: string, value: Quantity, widest: Quantity[]) => {
    const widths = widest.map(([number, name]) => measure(number, valueFont) + space + measure(name, unitFont));
    return { caption, value, width: Math.max(measure(caption.toUpperCase(), captionFont), ...widths) };
  };
  const columns = [
    column("Distance", formatDistance(now.distance, system, length), [formatDistance(length, system)]),
    column("Climb", formatHeight(now.climb, system), [formatHeight(route.climb, system)]),
    column("Elevation", formatHeight(now.height, system), extremes),
  ];
  const columnsWidth = columns.reduce((sum, { width }) => sum + width, 0);

  const left = profileMargin(frame);
  const width = frame.width - 2 * left;
  const rowWidth = columnsWidth + 3 * gutter;
  const beside = width > 2 * rowWidth || (isLow && width > rowWidth + 12 * unit);
  const chartHeight = beside ? Math.max(figureHeight, Math.min(10 * unit, room)) : 8 * unit;
  const indent = beside ? rowWidth : 0;
  const chartBox = { x: left + indent, y: bottom - chartHeight, width: width - indent, height: chartHeight };
  const y = (beside ? bottom : chartBox.y - 1.6 * unit) - figureHeight;
  const gap = beside ? gutter : Math.min(1.5 * gutter, (width - columnsWidth) / 2);

  let x = left - gap;
  const figures = columns.map(({ caption, value: [number, name], width }): Sprite => {
    const shadows = halo(2.4 * unit, 0.7);
    const baseline = figureHeight - 0.2 * unit;
    const shapes: Shape[] = [
      { text: caption.toUpperCase(), font: captionFont, x: 0, baseline: 1.5 * unit, fill: "#ffffffd9", shadows },
      { text: number, font: valueFont, x: 0, baseline, fill: "#fff", shadows },
      { text: name, font: unitFont, x: measure(number, valueFont) + space, baseline, fill: "#ffffffe6", shadows },
    ];
    const box = { x: x + gap, y, width, height: figureHeight };
    x += gap + width;
    return { id: caption, box, shapes, bleed: 2 * unit, opacity: 1, text: `${caption} ${number} ${name}` };
  });
  return [...chart(chartBox, route, unit), ...figures];
}
