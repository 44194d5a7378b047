// Shows the state of the race in the scene: which ring is next, the pointer to it, and the effects of speed.

import { vec3 } from "gl-matrix";
import { Camera, facing, Material, Mesh, Transform, worldPosition } from "ridgeline";
import type { Entity, System, Vec3, World } from "ridgeline";
import { Glider, Race, Ring } from "./components.ts";

const [GOLD, BLUE]: Vec3[] = [
  [1, 0.5, 0.08],
  [0.15, 0.55, 1],
];
/** How many rings show at once. */
const VISIBLE_RINGS = 4;
/** The field of view at a standstill, and the degrees that each metre a second adds. */
const [BASE_FOV, FOV_PER_SPEED] = [44, 0.17];

function showRings(world: World, next: number): void {
  const rings = world.query(Ring);
  rings.forEach((ring, index) => {
    world.set(ring, Mesh, { visible: index >= next - 1 && index < next + VISIBLE_RINGS });
    world.set(ring, Material, { color: index <= next ? GOLD : BLUE });
  });
  const halo = world.entity("halo");
  world.set(halo, Mesh, { visible: next < rings.length });
  if (next < rings.length && world.parents[halo] !== rings[next]) world.setParent(halo, rings[next]);
}

function showPointer(world: World, glider: Entity, ring: Entity | undefined): void {
  const pointer = world.entity("pointer");
  world.set(pointer, Mesh, { visible: ring !== undefined });
  if (ring === undefined) return;
  const [x, y, z] = worldPosition(world, glider);
  const [east, up, south] = vec3.subtract([], worldPosition(world, ring), [x, y, z]);
  const [pitch, yaw] = facing(east, up, south);
  // Tipped up, since an arrow seen from straight behind has no shape.
  world.set(pointer, Transform, { position: [x, y + 8.3, z], rotation: [pitch + 22, yaw, 0] });
}

export const scene: System = {
  restsWhenPaused: true,
  frame(world) {
    for (const glider of world.query(Glider, Race)) {
      const { phase, next, time, lastAt, last } = world.get(glider, Race);
      const { speed, height, skim } = world.get(glider, Glider);
      showRings(world, next);
      showPointer(world, glider, phase === "flying" ? world.query(Ring)[next] : undefined);
      for (const part of world.children.get(world.entity("glider/airframe")) ?? [])
        world.set(part, Mesh, { visible: phase !== "crashed" });

      // A ring's boost is instant, so the view eases into it.
      const boost = { none: 0, missed: 0, through: 1, bullseye: 1.5 }[last] * world.get(glider, Race).boost;
      const since = time - lastAt + (phase === "finished" ? world.get(glider, Race).since : 0);
      const easedSpeed = speed - boost * Math.exp(-6 * since);
      world.set(world.entity("camera"), Camera, { fov: BASE_FOV + FOV_PER_SPEED * Math.min(easedSpeed, 160) });
      const length = phase === "flying" ? Math.max(0, easedSpeed - 50) / 4 + (height < skim ? 6 : 0) : 0;
      for (const side of ["left", "right"])
        world.set(world.entity(`glider/${side} trail`), Transform, { scale: [1, 1, length + 0.01] });
    }
  },
};
