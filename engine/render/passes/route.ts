// Routes: lines of constant width on the screen, and their markers. They are not lit or hazed, and hills hide them.

import type { RouteValues } from "../../components/route.ts";
import { toVec3, type Vec3, type Vec4 } from "../../core/fields.ts";
import { vertexErrors } from "../../geometry/simplify.ts";
import { draw } from "../../gl/draw.ts";
import { addShaderFiles } from "../../gl/shader-library.ts";
import { createVertexArray } from "../../gl/vertex-array.ts";
import type { View } from "../../scene/camera.ts";
import { pointAlong, vertexOf, type PlacedRoute, type Polyline } from "../../terrain/placed-route.ts";
import type { Frame } from "../frame.ts";

addShaderFiles(import.meta.glob("../../../shaders/route/*", { query: "?raw", import: "default", eager: true }));

interface Stroke {
  color: Vec4;
  /** In pixels at 720. */
  radius: number;
  /** Round ends overlap at joints, which would show in a translucent line. */
  roundEnds?: boolean;
  depthBias?: number;
}

/** Pixels by which the drawn line may stray from the route. */
const TOLERANCE = 0.25;
/** Shares of the distance to the eye. They keep the whole width clear of ground seen at 5 degrees. */
const [LINE_BIAS, MARKER_BIAS] = [0.04, 0.12];
const SEGMENT_FLOATS = 8;

const errorsOf = new WeakMap<Polyline, Float32Array>();
const segment = (from: Vec3, to = from) => [...from, 0, ...to, 0];

/** The segments that this view needs, parted at the marker. Gaps count as untravelled. */
function segmentsOf(line: Polyline, view: View, marker?: { index: number; position: Vec3 }) {
  const { positions: p, gaps } = line;
  if (!errorsOf.has(line)) errorsOf.set(line, vertexErrors(p, (i) => gaps[i] !== gaps[i + 1])); // prettier-ignore
  const errors = errorsOf.get(line)!;
  const [x, y, z] = view.eye;
  const allowed = ((TOLERANCE * 2 * view.spread[1]) / view.viewport.height) ** 2;
  const [travelled, ahead]: number[][] = [[], []];
  let from = vertexOf(line, 0);
  const lineTo = (to: Vec3, isTravelled: boolean) =>
    (isTravelled ? travelled : ahead).push(...segment(from, (from = to)));
  for (let i = 1; i < errors.length; i++) {
    if (i - 1 === marker?.index) lineTo(marker.position, !gaps[i]);
    const squared = view.perspective
      ? (p[3 * i] - x) ** 2 + (p[3 * i + 1] - y) ** 2 + (p[3 * i + 2] - z) ** 2
      : view.focus ** 2;
    if (errors[i] ** 2 > allowed * squared) lineTo(vertexOf(line, i), !gaps[i] && i <= (marker?.index ?? i));
  }
  return { travelled, ahead };
}

function stroke({ device, view }: Frame, segments: number[], style: Stroke): void {
  const { color, radius, roundEnds = true, depthBias = LINE_BIAS } = style;
  const { width, height } = view.viewport;
  const vertexArray = device.cached(device, "capsule", (scope) => {
    const buffer = scope.buffer(Float32Array.of(0, -1, 1, -1, 0, 1, 1, 1));
    return createVertexArray(scope, [{ location: 0, buffer, size: 2 }], "triangles", Uint32Array.of(0, 1, 2, 2, 1, 3));
  });
  const instances = {
    data: new Float32Array(segments),
    stride: SEGMENT_FLOATS,
    count: segments.length / SEGMENT_FLOATS,
  };
  const pixels = (radius * Math.min(width, height)) / 720;
  if (instances.count === 0) return;
  draw(device, {
    program: { vertex: "capsule.vert", fragment: "capsule.frag" },
    uniforms: [{ color, depthBias, radius: pixels, roundEnds: Number(roundEnds), viewportSize: [width, height] }],
    vertices: { vertexArray, instances },
    depth: "test",
    blend: true,
  });
}

export function routePass(frame: Frame, route: PlacedRoute, { progress, color, width, marker }: RouteValues): void {
  const reached = pointAlong(route, progress);
  const { travelled, ahead } = segmentsOf(route, frame.view, reached);
  const outlines = route.outlines.flatMap((ring) => segmentsOf(ring, frame.view).travelled);
  const [radius, solid] = [width / 2, [...color, 1] as const];
  const casing = [0.08, 0.04, 0.03] as const;

  stroke(frame, ahead, { color: [...casing, 0.6], radius: 0.4 * radius + 1.4, roundEnds: false });
  stroke(frame, ahead, {
    color: [...toVec3(color.map((channel) => 0.7 + 0.3 * channel)), 0.9],
    radius: 0.4 * radius,
    roundEnds: false,
  });
  stroke(frame, outlines, { color: solid, radius: 0.5 * radius });
  stroke(frame, travelled, { color: [...casing, 0.4], radius: radius + 1.2 });
  stroke(frame, travelled, { color: solid, radius });
  if (!marker) return;
  const [start, head] = [segment(vertexOf(route, 0)), segment(reached.position)];
  stroke(frame, start, { color: [1, 1, 1, 1], radius: radius + 3 });
  stroke(frame, start, { color: [...casing, 1], radius: radius + 0.5 });
  stroke(frame, head, { color: [...color, 0.28], radius: 2 * radius + 12, depthBias: MARKER_BIAS });
  stroke(frame, head, { color: [1, 1, 1, 1], radius: radius + 7, depthBias: MARKER_BIAS });
  stroke(frame, head, { color: solid, radius: radius + 4, depthBias: MARKER_BIAS });
}
