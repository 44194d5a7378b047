// An OBJ through three.js's own loader.

import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { OBJ_VIEW } from "../page/scenes.ts";
import { lambert, litScene } from "./three-scene.ts";

export function obj({ canvas, bytes }) {
  const { scene, render } = litScene(canvas, OBJ_VIEW);
  const model = new OBJLoader().parse(new TextDecoder().decode(bytes));
  for (const mesh of model.children) Object.assign(mesh, { material: lambert(), frustumCulled: false });
  scene.add(model);
  return { draw: () => render(OBJ_VIEW) };
}
