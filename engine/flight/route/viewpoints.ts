// Judges the sides from which a route can be seen, and lit.

import { vec3 } from "gl-matrix";
import { facing, heading, RADIANS, turnBetween } from "../../core/angles.ts";
import { toVec3, type Vec3 } from "../../core/fields.ts";
import { mean, percentile, series } from "../../core/series.ts";
import type { Ground } from "../../terrain/ground.ts";
import { bestOf } from "../keys.ts";
import type { Orbit } from "../lens.ts";

/** Shares of a distance at which the ground is sampled: closely nearby, where a small bump hides the most. */
const REACHES = series(14, (i) => 0.06 + (i / 13) ** 1.6);
/** Degrees. Light from the side shows relief best. */
const [SIDE_LIGHT, MAX_SUN_ELEVATION] = [65, 36];

/** The degrees above the horizontal that clear the ground between a point and a camera that faces it along `yaw`. */
export function horizonAngle(ground: Ground, [x, y, z]: Vec3, yaw: number, distance: number): number {
  const [dx, , dz] = heading(0, yaw);
  const slopes = REACHES.map((share) => {
    const reach = share * distance;
    return (ground.heightAt(x - dx * reach, z - dz * reach) - y) / reach;
  });
  return Math.atan(Math.max(...slopes)) / RADIANS;
}

/** The share of the points that the ground hides from an eye. */
export function shareHidden(ground: Ground, points: readonly Vec3[], eye: Vec3): number {
  const hidden = points.filter((point) => {
    const [x, y, z] = vec3.subtract([], point, eye);
    const [pitch, yaw] = facing(x, y, z);
    return horizonAngle(ground, point, yaw, 0.9 * Math.hypot(x, z)) > -pitch - 2;
  });
  return hidden.length / points.length;
}

/** x and z of a point `reach` distances from the target, `turn` degrees left of straight ahead. */
function pointAround({ target, yaw, distance }: Orbit, turn: number, reach: number) {
  const [dx, , dz] = heading(0, yaw + turn);
  return [target[0] + dx * reach * distance, target[2] + dz * reach * distance] as const;
}

/** How steeply the ground round the target rises away from the camera, and so faces it. */
export function facingSlope(ground: Ground, orbit: Orbit): number {
  const heightAt = (reach: number) => ground.heightAt(...pointAround(orbit, 0, reach));
  return mean([0.15, 0.4].map((reach) => (heightAt(reach) - heightAt(-reach)) / (2 * reach * orbit.distance)));
}

/** Turns and reaches, as for `pointAround`. */
// prettier-ignore
const IN_VIEW = [[0, -1], [0, -0.5], [-90, 0.5], [90, 0.5], [-30, 0.7], [0, 0.7], [30, 0.7], [-25, 2], [0, 2], [25, 2]];

/** The share of the view that lies beyond the edges of the data. */
export const shareOutside = (ground: Ground, orbit: Orbit): number =>
  mean(IN_VIEW.map(([turn, reach]) => Number(!ground.covers(...pointAround(orbit, turn, reach)))));

export const backdropCost = (ground: Ground, orbit: Orbit): number =>
  3.5 * shareOutside(ground, orbit) - 0.6 * Math.tanh(4 * facingSlope(ground, orbit));

/** The target, moved away from any edge of the data that is in sight, so that land fills more of the picture. */
export function awayFromEdges(ground: Ground, orbit: Orbit): Vec3 {
  const outside = series(12, (i) => 30 * i).filter((turn) => !ground.covers(...pointAround(orbit, turn, 0.45)));
  return outside.reduce<Vec3>(
    (target, turn) => toVec3(vec3.scaleAndAdd([], target, heading(0, orbit.yaw + turn), -0.04 * orbit.distance)),
    orbit.target,
  );
}

/** A sun that lights the route from beside or behind the camera, and is as low as leaves the views out of shadow. */
export function chooseSun(ground: Ground, points: readonly Vec3[], orbits: readonly Orbit[]) {
  const distance = 2 * mean(orbits.map((orbit) => orbit.distance));
  const around = orbits.flatMap((orbit) =>
    IN_VIEW.slice(1, 7).map(([turn, reach]) => pointAround(orbit, turn, reach / 2)),
  );
  const seen = [
    ...points,
    ...around.filter((_, i) => i % 5 === 0).map(([x, z]): Vec3 => [x, ground.heightAt(x, z), z]),
  ];
  // The sun's height that lights most of them, when its light travels along that yaw.
  function elevationFor(yaw: number): number {
    const horizons = seen.map((point) => horizonAngle(ground, point, yaw, distance));
    return Math.min(MAX_SUN_ELEVATION, 6 + percentile(horizons, 0.85));
  }
  const candidates = series(36, (i) => 10 * i);
  const yaw = bestOf(candidates, (light) => {
    const offSide = orbits.map((orbit) => ((Math.abs(turnBetween(orbit.yaw, light)) - SIDE_LIGHT) / 60) ** 2);
    return -Math.max(0, elevationFor(light) - 15) / 20 - mean(offSide);
  });
  return { sun: (540 - yaw) % 360, minSunElevation: Math.round(elevationFor(yaw)) };
}
