// The lights of a frame, and how programs are specialised for them without recompiling when they change.

import type { Vec3 } from "../core/fields.ts";
import type { Device } from "../gl/device.ts";
import { hasProgram, programFor, type ProgramDescriptor } from "../gl/program.ts";
import type { Daylight } from "./landscape/daylight.ts";

export const MAX_LIGHTS = 8;

export interface PunctualLight {
  /** A point light's position, or the unit direction toward a directional one. */
  vector: Vec3;
  color: Vec3;
  range: number;
  shadows: boolean;
}

export interface Lighting {
  ambient: Vec3;
  /** Suns first. */
  directional: PunctualLight[];
  point: PunctualLight[];
  /** Present under an atmosphere. Colours are then linear, and the frame is tone mapped. */
  daylight?: Daylight;
}

export const shadowCaster = ({ directional: [first] }: Lighting) => (first?.shadows ? first : undefined);

const ANY_LIGHTS = [
  "DIRECTIONAL_LIGHTS int(lightCounts.x)",
  "FOR_EACH_LIGHT(DO) for (int i = 0; i < int(lightCounts.y); i++) DO(i)",
  "POINT_LIGHTS",
  "SUN_SHADOWS",
];

const unrolledDefines = new WeakMap<Lighting, string[]>();

function unrolledLights(lighting: Lighting): string[] {
  const { directional, point } = lighting;
  return [
    `DIRECTIONAL_LIGHTS ${directional.length}`,
    `FOR_EACH_LIGHT(DO) ${[...directional, ...point].map((_, i) => `DO(${i})`).join(" ")}`,
    ...(point.length > 0 ? ["POINT_LIGHTS"] : []),
    ...(shadowCaster(lighting) ? ["SUN_SHADOWS"] : []),
  ];
}

/**
 * A loop over lights is slow on software renderers, so a program is unrolled for the lights that it is first drawn
 * with. One that loops is linked beside it, and takes over whenever the lights differ.
 */
export function withLights(device: Device, lighting: Lighting, program: ProgramDescriptor): ProgramDescriptor {
  const plus = (defines: string[]) => ({ ...program, defines: (program.defines ?? []).concat(defines) });
  if (!unrolledDefines.has(lighting)) unrolledDefines.set(lighting, unrolledLights(lighting));
  const unrolled = plus(unrolledDefines.get(lighting)!);
  if (hasProgram(device, unrolled)) return unrolled;
  const looping = plus(ANY_LIGHTS);
  if (hasProgram(device, looping) && !device.dryRun) return looping;
  for (const descriptor of [unrolled, looping]) programFor(device, descriptor);
  return unrolled;
}
