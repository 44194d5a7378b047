// Renders the flyover level's terrain and sky as six cube faces, from above a lake at the foot of Blanca Peak.
// It runs the built command, so build first.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { assetPath } from "./lib/paths.ts";

const SIDE = 1536;
/** Pitch and yaw. The front face looks toward the peak. */
const FACES = { front: [0, 0], right: [0, -90], back: [0, 180], left: [0, 90], up: [90, 0], down: [-90, 0] };
const SCENE = {
  "camera.Animator.enabled": false,
  "camera.Camera.aim": "rotation",
  "camera.Camera.fov": 90,
  "camera.Transform.position": [-172, 35, 4],
  "terrain.Transform.scale.y": 1.35,
  "terrain.Material.water": "level",
  "terrain.Material.waterLevel": 0.43,
  "terrain.Material.snow": 0.2,
  "terrain.Material.forest": 0.9,
  "sun.Light.azimuth": 250,
  "sun.Light.elevation": 14,
  "sky.Sky.clouds": 0.55,
  "sky.Sky.haze": 0.8,
};

for (const [face, [pitch, yaw]] of Object.entries(FACES)) {
  const [png, jpeg] = ["png", "jpg"].map((extension) => assetPath(`skies/mountains/${face}.${extension}`));
  const settings = Object.entries({ ...SCENE, "camera.Transform.rotation": [pitch, yaw, 0] });
  const sets = settings.flatMap(([path, value]) => ["--set", `${path}=${JSON.stringify(value)}`]);
  execFileSync("npx", ["ridgeline", "shot", "flyover", "--size", `${SIDE}x${SIDE}`, "-o", png, ...sets], {
    stdio: "inherit",
  });
  execFileSync("convert", [png, "-quality", "84", jpeg]);
  rmSync(png);
}
