// Draws each emitter's particles in one call, farthest emitter first. The vertex shader works out where each one is.

import "./shaders.ts";
import { mat3, mat4, vec3 } from "gl-matrix";
import { createNoise4D } from "simplex-noise";
import type { EmitterValues } from "../../components/emitter.ts";
import { seededRandom } from "../../core/random.ts";
import type { Device } from "../../gl/device.ts";
import { draw } from "../../gl/draw.ts";
import { Texture, type SampledTexture } from "../../gl/texture.ts";
import { createVertexArray } from "../../gl/vertex-array.ts";
import { frustumTest, OUTSIDE } from "../../scene/culling.ts";
import type { Frame } from "../frame.ts";
import { shadowCaster } from "../lights.ts";
import { emissionAt } from "./emission.ts";
import { kindOf, type ParticleKind } from "./kinds.ts";

export interface PlacedEmitter {
  values: EmitterValues;
  matrix: mat4;
}

const NOISE_SIDE = 64;
const QUAD = [0, 1, 2, 2, 1, 3];
const ONE_INSTANCE = { data: new Float32Array(0), stride: 0, count: 1 };

/** Two tiling noises, coarse and fine. Each is a torus in four dimensions. */
function billowTexture(device: Device): SampledTexture {
  const texture = device.cached(device, "billows", (scope) => {
    const noise = createNoise4D(seededRandom(1));
    const data = new Uint8Array(2 * NOISE_SIDE ** 2).map((_, at) => {
      const [u, v] = [at >> 1, Math.floor(at / 2 / NOISE_SIDE)].map((texel) => (2 * Math.PI * texel) / NOISE_SIDE);
      const octave = (r: number) => noise(r * Math.cos(u), r * Math.sin(u), r * Math.cos(v), r * Math.sin(v));
      return 128 + (at & 1 ? 85 * octave(1.3) + 40 * octave(2.6) : 85 * octave(0.6) + 40 * octave(1.3));
    });
    return new Texture(scope, { format: "RG8", width: NOISE_SIDE, height: NOISE_SIDE }).write([data]);
  });
  return { texture, filter: "linear", repeat: "st" };
}

/** Indices alone. Instancing a quad would cost a software renderer a draw for each. */
function quads(device: Device, count: number) {
  const capacity = 4 ** Math.ceil(Math.log2(Math.max(count, 256)) / 2);
  const vertexArray = device.cached(device, `quads ${capacity}`, (scope) => {
    const indices = new Uint32Array(6 * capacity).map((_, i) => 4 * Math.floor(i / 6) + QUAD[i % 6]);
    return createVertexArray(scope, [], "triangles", indices);
  });
  return { vertexArray: { ...vertexArray, indexCount: 6 * count }, instances: ONE_INSTANCE };
}

/** No particle gets farther than this from its emitter. */
function reachOf({ area, size, wind }: EmitterValues, kind: ParticleKind, scale: number): number {
  const { lifetime, birthRadius, speed, lift, drag, turbulence, radius } = kind;
  const travel = (Math.hypot(...speed) + Math.abs(lift) * lifetime) / drag;
  const spread = vec3.length(area) / 2 + birthRadius + 3 * turbulence + 3 * size * Math.max(...radius);
  return scale * (travel + spread) + vec3.length(wind) * lifetime;
}

function drawEmitter(frame: Frame, { values, matrix }: PlacedEmitter): void {
  const { device, view, lighting } = frame;
  const kind = kindOf(values);
  const { first, count, age, interval } = emissionAt(values, kind, frame.time);
  const origin = mat4.getTranslation([], matrix);
  const scale = Math.max(...mat4.getScaling([], matrix));
  const reach = kind.look.includes("AROUND_EYE") ? 1e30 : reachOf(values, kind, scale);
  const inView = frustumTest(view.planes, Float64Array.of(...origin, reach, reach, reach)) !== OUTSIDE;
  if (!device.dryRun && (count === 0 || !inView || scale === 0)) return;

  const lit = !kind.look.includes("EMISSIVE");
  const shadowed = lit && shadowCaster(lighting);
  const bindings = [
    ...frame.bindings,
    ...(shadowed ? [{ defines: ["SUN_SHADOWS"] }, frame.landscape?.terrainShadowBindings(frame)] : []),
  ];
  const { lifetime, birthRadius, speed, lift, drag, turbulence, radius, opacity, fade } = kind;
  // prettier-ignore
  const uniforms = {
    origin, lifetime, birthRadius, speed, lift, drag, turbulence, opacity, fade,
    axes: mat3.fromMat4([], matrix),
    emitterScale: scale,
    radii: radius.map((each) => each * values.size * scale),
    area: values.area,
    wind: values.wind,
    baseColor: values.color.every((channel) => channel === 1) ? kind.color : values.color,
    // Each burst differs from the one before.
    seed: (values.seed + 7919 * Math.round(1000 * values.start)) | 0,
    firstParticle: first | 0,
    ages: [age, interval],
    viewCentre: view.perspective ? view.eye : vec3.scaleAndAdd([], view.eye, view.back, -view.focus),
    pixelSize: ((2 * view.spread[1]) / view.viewport.height) * (view.perspective ? 1 : view.focus),
    billowMap: billowTexture(device),
  };
  const defines = [...kind.look, ...bindings.flatMap((each) => each?.defines ?? [])];
  draw(device, {
    program: { vertex: "particle.vert", fragment: "particle.frag", defines },
    uniforms: [...bindings.map((each) => each?.uniforms), uniforms],
    vertices: quads(device, count),
    depth: "test",
    blend: "premultiplied",
  });
}

export function particlePass(frame: Frame, emitters: readonly PlacedEmitter[]): void {
  frame.animated = true;
  // Snow surrounds the camera. Flames go after the smoke that rises from the same place.
  const order = ({ values, matrix }: PlacedEmitter) => {
    const { look } = kindOf(values);
    if (look.includes("AROUND_EYE")) return Number.MAX_VALUE;
    const nearer = look.includes("EMISSIVE") ? 2 * Math.max(...mat4.getScaling([], matrix)) : 0;
    return vec3.dot(mat4.getTranslation([], matrix), frame.view.back) + nearer;
  };
  const sorted = emitters.map((emitter) => ({ emitter, at: order(emitter) })).sort((a, b) => a.at - b.at);
  for (const { emitter } of sorted) drawEmitter(frame, emitter);
}
