// Places labels over the points that they name. Nothing is remembered between frames: a label fades before it would
// meet a hill, an edge, the marker or another label, because the film is sampled on both sides of the present.

import type { Vec2, Vec3 } from "../core/fields.ts";
import { smoothstep } from "../core/interpolate.ts";
import { paragraph, setLines } from "./paragraph.ts";
import { circle, dark, roundedRect, unitOf } from "./sprite.ts";
import type { Box, OverlayFrame, Shape, Sprite } from "./sprite.ts";

export interface Label {
  id: string;
  name: string;
  position: Vec3;
}

export interface LabelView {
  /** In pixels, or undefined behind the camera. */
  project(position: Vec3): Vec2 | undefined;
  /** From 0 behind a hill to 1 in plain sight. */
  visibility(position: Vec3): number;
  /** The route's marker, which no card may cover. */
  marker?: Vec3;
}

export interface LabelScene {
  /** An earlier one hides a later one. */
  labels: readonly Label[];
  /** The film's time. */
  time: number;
  viewAt(this: void, time: number): LabelView;
}

/** Other text, which labels keep clear of until the film reaches that time. */
interface Obstacle {
  box: Box;
  until: number;
}

/** Seconds between samples of the path, and the shortest fade. */
const [STEP, FADE] = [0.1, 0.45];
/** In units. A label fades over this distance as it nears something. */
const CLEARANCE = 1.2;
/** In units. */
const MARKER_RADIUS = 1.4;

/** A card on a stem, measured from the foot of the stem. */
interface Pin extends Label {
  card: Box;
  stem: Box;
  shapes: Shape[];
}

function pinOf(frame: OverlayFrame, label: Label): Pin {
  const unit = unitOf(frame);
  const font = { size: 2.3 * unit, weight: 600 };
  const block = paragraph(frame, label.name, font, { maxWidth: 32 * unit, maxLines: 2, leading: 1.2, balance: true });
  const [width, height] = [block.width + 2.6 * unit, block.height + 1.3 * unit];
  const [middle, stem, dot] = [width / 2, 4.2 * unit, 0.45 * unit];
  const line = `M${middle} ${height + 0.2 * unit}V${height + stem}`;
  const shapes = [
    // A dark casing, or the stem would vanish on snow.
    { path: line, stroke: dark(0.5), lineWidth: 0.42 * unit },
    { path: circle(middle, height + stem, dot + 0.14 * unit), fill: dark(0.6) },
    { path: line, stroke: "#fff", lineWidth: 0.18 * unit },
    { path: circle(middle, height + stem, dot), fill: "#fff" },
    { path: roundedRect(0, 0, width, height, unit), fill: dark(0.72), stroke: "#ffffff38", lineWidth: 0.1 * unit },
    ...setLines(block, middle, 0.65 * unit, { align: "center", fill: "#fff" }),
  ];
  return {
    ...label,
    card: { x: -middle, y: -stem - height, width, height },
    stem: { x: -dot, y: -stem, width: 2 * dot, height: stem + dot },
    shapes,
  };
}

const moved = ({ x, y, width, height }: Box, by: Vec2): Box => ({ x: x + by[0], y: y + by[1], width, height });

/** Negative if they overlap. */
export const gapBetween = (a: Box, b: Box): number =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);

/** How strongly each pin may show in one view. It is continuous in the view, and no two that overlap are above 0. */
function declutter(frame: OverlayFrame, pins: readonly Pin[], view: LabelView, obstacles: readonly Box[]): number[] {
  const clearance = CLEARANCE * unitOf(frame);
  const taken = obstacles.map((box) => ({ box, strength: 1 }));
  const [marker, radius] = [view.marker && view.project(view.marker), MARKER_RADIUS * unitOf(frame)];
  const markerBox = marker && moved({ x: -radius, y: -radius, width: 2 * radius, height: 2 * radius }, marker);
  return pins.map((pin) => {
    const foot = view.project(pin.position);
    if (!foot) return 0;
    const [card, stem] = [moved(pin.card, foot), moved(pin.stem, foot)];
    const inset = Math.min(card.x, card.y, frame.width - card.x - card.width, frame.height - frame.floor - foot[1]);
    let presence = Math.min(clearance, inset, markerBox ? gapBetween(card, markerBox) : Infinity) / clearance;
    for (let i = 0; i < taken.length && presence > 0; i++) {
      const { box, strength } = taken[i];
      const gap = Math.min(gapBetween(card, box), gapBetween(stem, box));
      presence = Math.min(presence, Math.max(gap / clearance, 1 - strength));
    }
    if (presence > 0) presence = Math.min(presence, view.visibility(pin.position));
    // The lower half of its presence claims its room, and only the upper half shows it.
    if (presence > 0) taken.push(...[card, stem].map((box) => ({ box, strength: Math.min(1, 2 * presence) })));
    return Math.max(0, 2 * presence - 1);
  });
}

export function layoutLabels(frame: OverlayFrame, scene: LabelScene, obstacles: readonly Obstacle[]): Sprite[] {
  const { time, viewAt } = scene;
  if (scene.labels.length === 0) return [];
  const pins = scene.labels.map((label) => pinOf(frame, label));
  const strengthsAt = (moment: number) => {
    const boxes = obstacles.filter(({ until }) => moment < until).map(({ box }) => box);
    return declutter(frame, pins, viewAt(moment), boxes);
  };
  const opacities = strengthsAt(time);
  if (opacities.every((opacity) => opacity === 0)) return [];
  // The samples are fixed in the film, so that neighbouring frames share them.
  for (let step = Math.max(0, Math.ceil((time - FADE) / STEP) - 1); step * STEP < time + FADE + STEP; step++) {
    const slack = Math.max(0, Math.abs(step * STEP - time) - STEP) / FADE;
    strengthsAt(step * STEP).forEach((strength, i) => (opacities[i] = Math.min(opacities[i], strength + slack)));
  }

  const view = viewAt(time);
  return pins.flatMap(({ id, name, position, card, stem, shapes }, i): Sprite[] => {
    if (opacities[i] === 0) return [];
    const box = moved({ ...card, height: -card.y }, view.project(position)!);
    const opacity = smoothstep(0, 1, opacities[i]);
    return [{ id, box, shapes, bleed: 2 * stem.width, opacity, text: name, moving: true }];
  });
}
