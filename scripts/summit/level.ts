// Everything in a Summit level but its course: the mountain, the walker, templates, sounds, text and controls.

import type { EntityDescription, LevelDescription } from "ridgeline";
import type { Course, Stage } from "./course.ts";
import { STAGES } from "./stages.ts";

const model = (name: string) => ({ shape: "model", source: `ridgeline:summit/${name}.off`, creaseAngle: 1 }) as const;
const sound = (name: string, more = {}) => ({ name, Sound: { source: `ridgeline:sounds/${name}.wav`, ...more } });
const WOOD = { color: "#7a5636" };

export const TERRAIN: EntityDescription = {
  name: "terrain",
  Mesh: {
    shape: "terrain",
    source: "ridgeline:terrain/crestone.png",
    size: 2600,
    relief: 0.12,
    refine: true,
    tolerance: 1,
    walls: false,
  },
  Material: { colorBy: "landscape", palette: "alpine", occlusion: 1, snow: -0.1, forest: 0 },
  Collider: {},
};

// prettier-ignore
const templates: Record<string, EntityDescription> = {
  fir: { Transform: { scale: [9, 9, 9] }, Mesh: model("fir"), Collider: { shape: "cylinder", size: [0.07, 0, 0.07] } },
  rock: { Transform: { scale: [3, 2, 2.4] }, Mesh: model("rock"), Collider: { shape: "hull" } },
  pebble: { Transform: { scale: [0.45, 0.28, 0.35] }, Mesh: model("rock") },
  tuft: { Transform: { scale: [0.4, 0.36, 0.4] }, Mesh: model("tuft"), Material: { shading: "gouraud", castShadow: false, glow: 0.1 } },
  pillar: { Mesh: model("pillar"), Collider: { shape: "hull" } },
  "loose pillar": { template: "pillar", Mesh: { size: 0 }, Material: { color: "#f0906c", specular: 0.01 }, Loose: {} },
  timber: { Mesh: {}, Material: WOOD },
  deck: {
    Collider: { size: [3, 0.3, 3], offset: [0, -0.15, 0] },
    children: [
      ...[-1.2, -0.6, 0, 0.6, 1.2].map((z) => ({ template: "plank", Transform: { position: [0, -0.08, z] } })),
      ...[-1.75, 1.75].map((x) => ({ template: "plank", Transform: { position: [x, 0.4, 0], scale: [0.14, 1.1, 0.5] } })),
    ],
  },
  plank: { Transform: { scale: [3.5, 0.16, 0.55] }, Mesh: {}, Material: { color: "#b08a58", specular: 0.01 } },
  block: { Mesh: {}, Material: { color: "#8f8880", specular: 0.02 }, RigidBody: { mass: 1.5 } },
  boulder: {
    Transform: { scale: [2, 2, 2] }, Mesh: model("boulder"), Body: {},
    Collider: { friction: 0.9 }, RigidBody: { mass: 90, damping: [0.5, 2] },
  },
  "falling rock": {
    Transform: { scale: [1.3, 1.3, 1.3] }, Mesh: model("boulder"), Falling: {},
    Collider: { shape: "sphere", bounce: 0.45 }, RigidBody: { mass: 20, damping: [0.35, 0.5] },
  },
  plate: {
    Transform: { rotation: [90, 0, 0] }, Mesh: { shape: "torus", size: 4.6, thickness: 0.07, detail: 14 },
    Material: { color: "#ff9a2e", glow: 1, faceted: true }, Trigger: { size: [3, 3, 6] },
  },
  stone: {
    Transform: { scale: [0.26, 0.22, 0.24] }, Mesh: model("rock"), Material: { color: "#ffc890", glow: 0.6 },
    Collider: { shape: "hull", bounce: 0.3 }, RigidBody: { damping: [0, 1] }, Body: { radius: 0.1 }, Stone: {},
  },
  ember: {
    Mesh: { shape: "sphere", size: 0.42, detail: 4 }, Trigger: { size: [1.6, 2.6, 1.6] }, Ember: {},
    Material: { color: "#ff6a10", glow: 1.6, faceted: true, castShadow: false, shader: "ember" },
  },
  beacon: {
    Mesh: model("brazier"), Collider: { shape: "cylinder", size: [1, 0, 1] }, Trigger: { size: [3, 3.6, 3] },
    Sound: { source: "ridgeline:sounds/fire.wav", loop: true, volume: 0, range: 5 },
    children: [
      { name: "fire", Transform: { scale: [1.6, 1.6, 1.6] }, Emitter: { kind: "fire", amount: 0 } },
      { name: "smoke", Transform: { position: [0, 1.4, 0], scale: [2, 2, 2] }, Emitter: { kind: "smoke", amount: 0, wind: [0.8, 0, -0.3] } },
    ],
  },
};

// prettier-ignore
const actions: LevelDescription["actions"] = {
  forward: { help: "Run forward or back", positive: ["KeyW", "ArrowUp", "PadUp", "DragUp"], negative: ["KeyS", "ArrowDown", "PadDown", "DragDown"] },
  sideways: { help: "Run sideways", positive: ["KeyD", "PadRight", "DragRight"], negative: ["KeyA", "PadLeft", "DragLeft"] },
  turn: { help: "Look around", positive: ["LookLeft", "ArrowLeft", "PadAimLeft"], negative: ["LookRight", "ArrowRight", "PadAimRight"] },
  tilt: { help: "Look up or down", positive: ["LookUp", "PadAimUp"], negative: ["LookDown", "PadAimDown"] },
  jump: { help: "Jump", positive: ["Space", "PadA"], button: "Jump" },
  throw: { help: "Throw a flint", positive: ["MouseLeft", "KeyE", "PadX"], button: "Throw" },
  back: { help: "Go back to the last beacon", positive: ["KeyR", "PadY"], button: "Back" },
};

const hint = { at: [0.5, 0.96], size: 2.8, panel: true } as const;

export function levelOf(stage: Stage, course: Course): LevelDescription {
  const { id, title, summary, daylight, sun, azimuth } = stage;
  const [first, next] = [STAGES[0].id, STAGES[STAGES.indexOf(stage) + 1]?.id];
  const yaw = course.yawAt(0);
  const incline = Math.max(-4, 6 * (course.ground(14)[1] - course.ground(0)[1]));
  // prettier-ignore
  const entities: EntityDescription[] = [
    TERRAIN,
    { name: "physics", Physics: { gravity: [0, -22, 0] } },
    { name: "sun", Light: { kind: "sun", azimuth, elevation: sun[0], shadows: true } },
    { name: "skylight", Light: { kind: "ambient", color: "#b8c4e8", intensity: 0.06 } },
    { name: "firelight", Light: { kind: "point", color: "#ff8a3a", intensity: 0, range: 2.5 } },
    { name: "sky", Sky: { atmosphere: true, haze: 1.1, exposure: 1.2, mist: 0.12 }, ...(stage.snow && { Emitter: { kind: "snow", amount: 0.3, wind: [2, 0, 0.5] } }) },
    {
      name: "walker", Transform: { position: course.ground(0) }, Body: { radius: 0.4 },
      Character: { acceleration: [55, 30], slope: 55, strength: 1500 }, Walker: { incline }, Climb: { stage: id, next, first, daylight, sun },
      children: [
        { name: "eye", Transform: { position: [0, 1.6, 0], rotation: [incline - 2, yaw, 0] } },
        { name: "figure", Transform: { rotation: [0, yaw + 180, 0] }, Mesh: { shape: "model", source: "ridgeline:models/walker.glb" }, Animator: { clip: "idle" } },
      ],
    },
    {
      name: "camera", Camera: { fov: 58 }, Controls: { mode: "auto", ground: "terrain", speed: 0.01 },
      Chase: { target: "walker/eye", offset: [0, 1, 5.4], aim: [0, 0.45, 0], lag: 0.04, follow: [1, 1, 0] },
    },
    {
      name: "ray", Transform: { scale: [0.7, 60, 0.7] }, Mesh: { shape: "cylinder", detail: 10 },
      Material: { color: "#ffb050", opacity: 0.55, shading: "unlit", glow: 1.5, shader: "ray" },
    },
    { name: "sight", Mesh: { shape: "sphere", size: 2.6, detail: 16, visible: false }, Material: { color: "#ffd070", opacity: 0.3, shading: "unlit", glow: 1.5 } },
    ...course.entities,
    {
      name: "sounds",
      children: [
        sound("ambience-mountain", { loop: true, volume: 0.35 }), sound("chime", { volume: 0.45 }),
        ...["step", "land", "jump", "throw", "clack", "ignite", "rumble", "crash", "go", "miss", "finish"].map((name) => sound(name)),
      ],
    },
    {
      name: "hud",
      children: [
        { name: "progress", Hud: { at: [0.5, 0.04], size: 3.1, panel: true } },
        { name: "hint", Hud: { at: [0.5, 0.96], size: 3.2, color: "#ffd770", panel: true } },
        ...(["keyboard", "gamepad", "touch"] as const).map((device) => ({ name: device, Hud: { ...hint, device } })),
      ],
    },
    { name: "menu", Menu: { title: stage.menu, items: ["Climb"], at: [0.1, 0.5] } },
    { name: "music", Music: {} },
  ];
  return {
    title,
    summary,
    uses: ["summit"],
    templates,
    entities,
    slots: { music: { label: "Music", path: "music.Music.source" } },
    actions,
    panel: [
      { label: "Sun bearing", path: "sun.Light.azimuth" },
      { label: "Field of view", path: "camera.Camera.fov" },
      { label: "Colliders", path: "camera.Camera.showColliders" },
    ],
    keys: { p: { help: "Pause", toggle: "clock.paused" } },
  };
}
