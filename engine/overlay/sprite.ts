// The overlay as plain data: a list of sprites, which the page and the recorder paint alike. Lengths are in pixels.

import { smoothstep } from "../core/interpolate.ts";

/** From the frame's top left. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Font {
  size: number;
  weight: number;
  /** Letter spacing, in ems. */
  tracking?: number;
  /** Digits of one width, so that a running number stays still. */
  tabular?: boolean;
}

/** A CSS colour, or a vertical gradient through evenly spaced ones. */
export type Fill = string | { top: number; bottom: number; colors: string[] };

export type Shape = { fill?: Fill; shadows?: { blur: number; color: string }[] } & (
  | { text: string; font: Font; x: number; baseline: number; align?: "left" | "center" | "right" }
  | { path: string; stroke?: string; lineWidth?: number }
);

export interface Sprite {
  /** The same from frame to frame. */
  id: string;
  box: Box;
  /** Drawn from the box's top left. Paths are in SVG's syntax. */
  shapes: Shape[];
  /** How far the shapes reach outside the box. */
  bleed: number;
  opacity: number;
  /** For screen readers. */
  text?: string;
  /** It is placed between pixels, where others are rounded to them. */
  moving?: boolean;
}

export interface OverlayFrame {
  width: number;
  height: number;
  /** The height of the page's own bar along the bottom, which text keeps above. */
  floor: number;
  /** Likewise along the top. */
  ceiling?: number;
  /** The width of a line. */
  measure(this: void, text: string, font: Font): number;
}

/** A hundredth of the shorter side, and more in a square or tall frame, which is watched on a smaller screen. */
export const unitOf = ({ width, height }: OverlayFrame): number =>
  (Math.min(width, height) / 100) * Math.max(1, Math.min(1.3, 1.15 * (height / width) ** 0.25));

export const cssColor = (color: readonly number[], alpha = 1): string =>
  `rgb(${color.map((part) => Math.round(255 * part)).join(" ")} / ${alpha})`;

/** The dark of cards, shadows and scrims. */
export const dark = (alpha: number): string => `rgb(10 16 24 / ${alpha})`;

/** A tight shadow for an edge on snow, and a wide one that calms busy ground. */
export const halo = (size: number, strength = 1): Shape["shadows"] => [
  { blur: 0.5 * size, color: dark(0.5 * strength) },
  { blur: 0.1 * size, color: dark(0.7 * strength) },
];

export function roundedRect(x: number, y: number, width: number, height: number, radius: number): string {
  const r = Math.min(radius, width / 2, height / 2);
  const corner = (dx: number, dy: number) => `a${r} ${r} 0 0 1 ${dx} ${dy}`;
  const [across, down] = [width - 2 * r, height - 2 * r];
  return `M${x + r} ${y}h${across}${corner(r, r)}v${down}${corner(-r, r)}h${-across}${corner(-r, -r)}v${-down}${corner(r, -r)}z`;
}

export const circle = (x: number, y: number, r: number): string => roundedRect(x - r, y - r, 2 * r, 2 * r, r);

/** Blue, like deep sky and shaded snow. A neutral scrim turns both a dirty grey. */
const SCRIM_COLORS = { top: [0.03, 0.17, 0.36], bottom: [0.02, 0.07, 0.15] };

/** Darkens the picture toward its top or bottom edge, so that white text reads on snow and cloud. */
export function scrim(frame: OverlayFrame, edge: "top" | "bottom", depth: number, alpha: number): Sprite {
  const { width } = frame;
  const height = Math.min(frame.height, Math.ceil(depth));
  const colors = Array.from({ length: 17 }, (_, i) =>
    cssColor(SCRIM_COLORS[edge], alpha * smoothstep(0, edge === "top" ? 16 : 13, i)),
  );
  const fill = { top: 0, bottom: height, colors: edge === "top" ? colors.reverse() : colors };
  return {
    id: `${edge} scrim`,
    box: { x: 0, y: edge === "top" ? 0 : frame.height - height, width, height },
    shapes: [{ path: `M0 0H${width}V${height}H0z`, fill }],
    bleed: 0,
    opacity: 1,
  };
}
