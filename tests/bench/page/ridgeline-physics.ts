// The same boxes, tumbling onto a floor, in Ridgeline and in bare Rapier. Nothing is drawn, so the time is the step's.

import * as rapier from "@dimforge/rapier3d-deterministic-compat";
import { start } from "./ridgeline.ts";

const STEP = 1 / 60;
const SPIN = [90, 0, 45];

/** Five layers, a little apart. */
function placesOf(count) {
  const side = Math.ceil(Math.sqrt(count / 5));
  return Array.from({ length: count }, (_, i) => [
    1.9 * (i % side),
    2 + 1.9 * Math.floor(i / side ** 2),
    1.9 * (Math.floor(i / side) % side),
  ]);
}

export async function ours({ canvas, count }) {
  const boxes = placesOf(count).map((position) => ({
    Transform: { position },
    Mesh: {},
    RigidBody: {},
    Velocity: { angular: SPIN },
  }));
  const level = { entities: [{ Collider: { size: [400, 1, 400] } }, ...boxes] };
  const opened = await start(canvas, level);
  const { engine } = opened;
  return {
    ...opened,
    async reset() {
      await engine.load(level);
      engine.advance(STEP);
    },
    run(steps) {
      for (let i = 0; i < steps; i++) engine.advance(STEP);
    },
  };
}

/** It only steps: it reads no pose, and reports no contact. */
export async function bare({ count }) {
  await rapier.init();
  const [x, y, z] = SPIN.map((degrees) => (degrees * Math.PI) / 180);
  let world;
  return {
    draw() {},
    reset() {
      world?.free();
      world = new rapier.World({ x: 0, y: -9.81, z: 0 });
      world.createCollider(rapier.ColliderDesc.cuboid(200, 0.5, 200).setFriction(0.6));
      for (const place of placesOf(count)) {
        const body = rapier.RigidBodyDesc.dynamic()
          .setTranslation(...place)
          .setAngvel({ x, y, z })
          .setAngularDamping(0.2);
        world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5).setFriction(0.6), world.createRigidBody(body));
      }
      world.step();
    },
    run(steps) {
      for (let i = 0; i < steps; i++) world.step();
    },
  };
}
