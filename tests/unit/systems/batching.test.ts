import fc from "fast-check";
import { Material, Mesh } from "ridgeline";
import { expect, test } from "vitest";
import { batchesOf } from "../../../engine/scene/batching.ts";
import { prepareWorld } from "../../../engine/systems/schedule.ts";
import { simulate } from "../core/worlds.ts";

const COUNT = 8;
const change = fc.record({
  index: fc.nat(COUNT - 1),
  visible: fc.boolean(),
  shading: fc.constantFrom("unlit", "phong", "gouraud"),
  red: fc.nat(4),
  endsFrame: fc.boolean(),
});

test("the order of batches and instances does not depend on which frames were prepared", async () => {
  async function drawnAfter(changes, everyFrame) {
    const { world } = await simulate(Array.from({ length: COUNT }, (_, i) => ({ name: `${i}`, Mesh: {} })));
    for (const { index, visible, shading, red, endsFrame } of changes) {
      world.set(world.entity(`${index}`), Mesh, { visible });
      world.set(world.entity(`${index}`), Material, { shading, color: [red / 4, 0, 0] });
      if (everyFrame && endsFrame) prepareWorld(world);
    }
    prepareWorld(world);
    for (const batch of batchesOf(world)) {
      expect(batch.entities).toEqual(batch.entities.toSorted((a, b) => a - b));
      for (const [slot, entity] of batch.entities.entries())
        expect(batch.instance(slot).tint[0]).toBeCloseTo(world.get(entity, Material).color[0]);
    }
    return batchesOf(world).map(({ entities }) => entities);
  }
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 5, maxLength: 30 }), async (changes) => {
      expect(await drawnAfter(changes, true)).toEqual(await drawnAfter(changes, false));
    }),
    { seed: 1, numRuns: 30 },
  );
});
