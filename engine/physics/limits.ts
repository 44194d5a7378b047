// Limits on what physics may build, checked before Rapier is asked, since running out of its memory cannot be undone.

import { RigidBody } from "../components/rigid-body.ts";
import type { World } from "../core/world.ts";
import { checkLevelLimit } from "../scene/budget.ts";
import type { BodyPlan } from "./bodies.ts";
import { colliderVertices } from "./shapes.ts";

const MAX_RIGID_BODIES = 50_000;
const MAX_COLLIDER_VERTICES = 5_000_000;
/** Every pair of these is a contact. */
const MAX_COINCIDENT_BODIES = 500;

export function checkNewBodies(world: World, plans: readonly BodyPlan[]): void {
  checkLevelLimit(world.query(RigidBody).length, MAX_RIGID_BODIES, "rigid bodies");
  let vertices = 0;
  const atPosition = new Map<string, number>();
  for (const { kind, parts, pose } of plans) {
    for (const part of parts) vertices += colliderVertices(part);
    if (kind !== "dynamic") continue;
    const key = Array.from(pose.position).join();
    atPosition.set(key, (atPosition.get(key) ?? 0) + 1);
    checkLevelLimit(atPosition.get(key)!, MAX_COINCIDENT_BODIES, "rigid bodies that start at one position");
  }
  checkLevelLimit(
    vertices,
    MAX_COLLIDER_VERTICES,
    "vertices in mesh and hull colliders. Choose a simpler Collider.shape",
  );
}
