import { Sky } from "../components/sky.ts";
import type { World } from "../core/world.ts";
import { demand } from "../parts.ts";

export function landscapeSystem(world: World): void {
  if (world.query(Sky).some((sky) => world.get(sky, Sky).atmosphere)) demand(world, "landscape");
}
