// Ridgeline's side of the physically based comparisons, through its public API.

import { RADIANS, Transform } from "ridgeline";
import { crowdOf, fieldViewAt, GROUND, propsOf } from "./game-scenes.ts";
import { start } from "./ridgeline.ts";
import { BACKGROUND, FOV, SUN } from "./scenes.ts";

const materialOf = ({ color, metallic, roughness }) => ({ shading: "pbr", color, metallic, roughness });
const placed = ({ x, z, yaw }, y) => ({ position: [x, y, z], rotation: [0, yaw / RADIANS, 0] });
const sun = (shadows) => ({ Transform: { position: SUN.toward }, Light: { intensity: SUN.intensity, shadows } });
const SKY = { Sky: { pictures: ["sky"] } };

function field(entities) {
  const track = (path, part) => ({ path, curve: "linear", keys: [0, 100].map((at) => [at, fieldViewAt(at)[part]]) });
  const tracks = [track("Transform.position", "position"), track("Camera.target", "target")];
  const ground = { Mesh: { shape: "plane", size: GROUND.size }, Material: materialOf(GROUND) };
  return { entities: [...entities, ground, sun(true), SKY, { Camera: { fov: FOV }, Animator: { tracks } }] };
}

export function props({ canvas, sky, count }) {
  const kinds = propsOf(count);
  const entities = kinds.flatMap((kind) =>
    kind.places.map((place, i) => ({
      name: `${kind.shape}${i}`,
      Transform: placed(place, 0.5),
      Mesh: { shape: kind.shape, detail: 12 },
      Material: materialOf(kind),
    })),
  );
  const { shape, places, spin } = kinds.find((kind) => kind.spin);
  let spinning;
  function frame(world) {
    spinning ??= places.map((_, i) => world.entity(`${shape}${i}`));
    const { rotation } = world.arrays(Transform);
    spinning.forEach((entity, i) => (rotation[3 * entity + 1] = (places[i].yaw + spin * world.clock.time) / RADIANS));
    world.touch(spinning, Transform);
  }
  return start(canvas, field(entities), { systems: [{ frame }], files: new Map([["sky", sky]]) });
}

export function crowd({ canvas, bytes, sky, count }) {
  const entities = crowdOf(count).map(({ clip, offset, ...place }) => ({
    Transform: placed(place, 0),
    Mesh: { shape: "model", source: "character.glb" },
    Animator: { clip, offset },
  }));
  return start(canvas, field(entities), { files: new Map(Object.entries({ sky, "character.glb": bytes })) });
}

export function model({ canvas, bytes, sky, view: { position, target }, clip = "" }) {
  const entities = [
    { Mesh: { shape: "model", source: "model.glb" }, Animator: { clip } },
    sun(false),
    ...(sky ? [SKY] : []),
    { Transform: { position }, Camera: { fov: FOV, target, background: BACKGROUND } },
  ];
  return start(canvas, { entities }, { files: new Map(Object.entries({ ...(sky && { sky }), "model.glb": bytes })) });
}
