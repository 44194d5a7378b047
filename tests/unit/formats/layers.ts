// Loads tiles and drapes as a level names them.
import { createSimulation, Material, Mesh } from "ridgeline";
import { textureRequest } from "../../../engine/components/material.ts";
import { sourceRequest } from "../../../engine/components/mesh.ts";

export function readingsOf(world, name = "terrain") {
  const [mesh, material] = [Mesh, Material].map((type) => world.get(world.entity(name), type));
  const texture = textureRequest(material, mesh);
  return { heights: world.assets.reading(sourceRequest(mesh)), drape: texture && world.assets.reading(texture) };
}

/** `tiles` and `drapes` map names to bytes. */
export async function loadLayers(tiles, drapes = {}, { assume, sidecars, maxSide } = {}) {
  const terrain = {
    name: "terrain",
    Mesh: { shape: "terrain", source: Object.keys(tiles), visible: false },
    Material: { colorBy: "landscape", texture: Object.keys(drapes).length > 0 ? Object.keys(drapes) : "", assume },
  };
  const files = new Map(Object.entries({ ...tiles, ...drapes, ...sidecars }));
  return readingsOf((await createSimulation({ entities: [terrain] }, { files, maxSide })).world);
}
