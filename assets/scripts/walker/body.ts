// The walker's surface: flat-shaded tubes through elliptical rings, coloured at their vertices.

import { vec3 } from "gl-matrix";
import { JOINTS, SIDES, type Point } from "./skeleton.ts";

// prettier-ignore
const [JACKET, YOKE, TROUSERS, BOOT, SOLE, SOCK, SKIN, HAIR, HAT, WOOL, PACK, STRAP, MAT, DARK] = [
  "#e8562a", "#c73f22", "#34455c", "#7a4a2a", "#2a2422", "#e9e2d0", "#f0b890", "#5a3622", "#1f8a8a", "#f4efe2",
  "#e6b23a", "#3a3230", "#4f7f52", "#221c1c",
];

/** Its place along the tube, its two radii, the colour up to the next ring, its joints, and a shift across the tube. */
type Ring = [along: number, across: number, deep: number, color: string, joints: string, shift?: number];

export const body = {
  positions: [] as number[],
  normals: [] as number[],
  colors: [] as number[],
  joints: [] as number[],
  weights: [] as number[],
};

const linear = (hex: string) =>
  [1, 3, 5].map((at) => ((parseInt(hex.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4);

type Corner = { at: Point; joints: string };

function addFace(corners: Corner[], color: string): void {
  const [a, b, c, d = a] = corners.map(({ at }) => at);
  const normal = vec3.cross([], vec3.subtract([], c, a), vec3.subtract([], corners.length === 4 ? d : c, b));
  vec3.normalize(normal, normal);
  for (let k = 2; k < corners.length; k++) {
    for (const { at, joints } of [corners[0], corners[k - 1], corners[k]]) {
      const [first, second] = joints.split(" ").map((name) => Object.keys(JOINTS).indexOf(name));
      body.positions.push(...at);
      body.normals.push(...normal);
      body.colors.push(...linear(color));
      body.joints.push(first, second ?? 0, 0, 0);
      body.weights.push(...(second === undefined ? [1, 0] : [0.5, 0.5]), 0, 0);
    }
  }
}

/** A closed tube along an axis, through `centre`. Its rings go up that axis. */
function tube(axis: "x" | "y" | "z", [x, y, z]: Point, sides: number, rings: Ring[]): void {
  const loops = rings.map(([along, across, deep, , joints, shift = 0]) =>
    Array.from({ length: sides }, (_, i): Corner => {
      const angle = (2 * Math.PI * (i + 0.5)) / sides;
      const [u, v] = [across * Math.sin(angle), deep * Math.cos(angle)].map((r) => r / Math.cos(Math.PI / sides));
      const at = {
        y: [x + u, along, z + v + shift],
        z: [x - u, y + v + shift, along],
        x: [along, y - u, z + v + shift],
      }[axis];
      return { at: at as unknown as Point, joints };
    }),
  );
  for (let k = 1; k < loops.length; k++) {
    const [low, high] = [loops[k - 1], loops[k]];
    for (let i = 0; i < sides; i++)
      addFace([low[i], low[(i + 1) % sides], high[(i + 1) % sides], high[i]], rings[k - 1][3]);
  }
  addFace(loops[0].toReversed(), rings[0][3]);
  addFace(loops.at(-1)!, rings.at(-1)![3]);
}

function block([x, y, z]: Point, [across, up, deep]: Point, color: string, joint: string): void {
  tube(
    "y",
    [x, y, z],
    4,
    [y - up, y + up].map((along) => [along, across, deep, color, joint]),
  );
}

// prettier-ignore
function torsoAndHead(): void {
  tube("y", [0, 0, 0], 8, [
    [0.77, 0.15, 0.09, TROUSERS, "hips"], [0.86, 0.185, 0.12, YOKE, "hips"], [0.855, 0.205, 0.14, YOKE, "hips"],
    [0.9, 0.205, 0.14, JACKET, "hips"], [1.02, 0.18, 0.13, JACKET, "spine"], [1.14, 0.19, 0.145, JACKET, "spine chest"],
    [1.27, 0.205, 0.145, YOKE, "chest"], [1.36, 0.185, 0.115, YOKE, "chest"], [1.4, 0.09, 0.08, YOKE, "chest"],
  ]);
  tube("y", [0, 0, 0.01], 8, [
    [1.36, 0.1, 0.105, WOOL, "chest"], [1.395, 0.125, 0.13, WOOL, "chest"], [1.44, 0.1, 0.105, WOOL, "chest head"],
  ]);
  tube("y", [0, 0, 0.015], 8, [
    [1.42, 0.07, 0.08, SKIN, "head", 0.015], [1.47, 0.112, 0.115, SKIN, "head"], [1.55, 0.122, 0.122, SKIN, "head"],
    [1.61, 0.12, 0.12, WOOL, "head"], [1.6, 0.135, 0.137, WOOL, "head", -0.005], [1.65, 0.135, 0.137, HAT, "head", -0.01],
    [1.65, 0.124, 0.126, HAT, "head", -0.01], [1.71, 0.1, 0.105, HAT, "head", -0.02], [1.745, 0.04, 0.045, HAT, "head", -0.03],
  ]);
  tube("y", [0, 0, -0.025], 6, [
    [1.735, 0.018, 0.018, WOOL, "head"], [1.758, 0.04, 0.04, WOOL, "head"], [1.785, 0.04, 0.04, WOOL, "head"], [1.805, 0.018, 0.018, WOOL, "head"],
  ]);
  tube("y", [0, 0, -0.03], 8, [[1.46, 0.095, 0.075, HAIR, "head"], [1.52, 0.128, 0.092, HAIR, "head"], [1.61, 0.128, 0.092, HAIR, "head"]]);
  tube("y", [0, 0, 0.14], 4, [[1.505, 0.019, 0.024, SKIN, "head"], [1.55, 0.009, 0.004, SKIN, "head"]]);
  block([0, 1.484, 0.128], [0.024, 0.004, 0.005], "#a85a48", "head");
  tube("y", [0, 0, 0], 4, [
    [0.86, 0.008, 0.004, STRAP, "hips", 0.141], [0.9, 0.008, 0.004, STRAP, "hips", 0.141], [1.02, 0.008, 0.004, STRAP, "spine", 0.131],
    [1.14, 0.008, 0.004, STRAP, "spine chest", 0.146], [1.27, 0.008, 0.004, STRAP, "chest", 0.146],
  ]);
  tube("y", [0.055, 0, 0], 4, [[1.22, 0.03, 0.008, WOOL, "chest", 0.156], [1.3, 0.032, 0.01, WOOL, "chest", 0.155], [1.39, 0.028, 0.012, WOOL, "chest", 0.13]]);
}

// prettier-ignore
function rucksack(): void {
  tube("y", [0, 0, -0.225], 8, [
    [0.97, 0.12, 0.07, STRAP, "spine chest"], [1.02, 0.165, 0.11, PACK, "spine chest"], [1.27, 0.165, 0.11, "#c8922a", "chest"],
    [1.265, 0.175, 0.12, "#c8922a", "chest"], [1.33, 0.165, 0.11, "#c8922a", "chest"], [1.37, 0.12, 0.07, "#c8922a", "chest"],
  ]);
  tube("y", [0, 0, -0.34], 4, [[1.05, 0.075, 0.02, "#c8922a", "spine chest"], [1.18, 0.08, 0.028, "#c8922a", "chest"]]);
  tube("x", [0, 1.425, -0.235], 8, [
    [-0.22, 0.066, 0.066, MAT, "chest"], [-0.12, 0.07, 0.07, STRAP, "chest"], [-0.09, 0.07, 0.07, MAT, "chest"],
    [0.09, 0.07, 0.07, STRAP, "chest"], [0.12, 0.07, 0.07, MAT, "chest"], [0.22, 0.066, 0.066, MAT, "chest"],
  ]);
}

// prettier-ignore
function limbs(side: string, x: number): void {
  const [arm, forearm, hand, thigh, shin, foot] = ["arm", "forearm", "hand", "thigh", "shin", "foot"].map((name) => name + side);
  tube("y", [0.245 * x, 0, 0], 6, [
    [0.86, 0.046, 0.046, YOKE, forearm], [0.9, 0.056, 0.056, JACKET, forearm], [1.01, 0.062, 0.062, JACKET, forearm],
    [1.07, 0.062, 0.066, JACKET, `${arm} ${forearm}`], [1.13, 0.064, 0.064, JACKET, arm], [1.27, 0.072, 0.072, YOKE, arm],
    [1.33, 0.066, 0.07, YOKE, arm], [1.37, 0.03, 0.045, YOKE, arm],
  ]);
  tube("y", [0.247 * x, 0, 0], 6, [
    [0.735, 0.02, 0.028, HAT, hand], [0.77, 0.036, 0.05, HAT, hand], [0.825, 0.038, 0.05, HAT, hand], [0.87, 0.032, 0.036, HAT, forearm],
  ]);
  tube("y", [0.235 * x, 0, 0.04], 4, [[0.78, 0.013, 0.012, HAT, hand, 0.025], [0.84, 0.018, 0.018, HAT, hand]]);
  tube("y", [0.1 * x, 0, 0], 6, [
    [0.09, 0.062, 0.066, BOOT, foot], [0.2, 0.06, 0.06, SOCK, shin], [0.2, 0.068, 0.068, SOCK, shin], [0.26, 0.068, 0.068, TROUSERS, shin],
    [0.26, 0.06, 0.06, TROUSERS, shin], [0.3, 0.074, 0.074, TROUSERS, shin], [0.41, 0.074, 0.074, TROUSERS, shin],
    [0.47, 0.074, 0.08, TROUSERS, `${thigh} ${shin}`], [0.54, 0.079, 0.079, TROUSERS, thigh], [0.76, 0.092, 0.094, TROUSERS, thigh],
    [0.87, 0.078, 0.09, TROUSERS, `hips ${thigh}`],
  ]);
  tube("y", [0.1 * x, 0, 0.045], 8, [
    [0, 0.066, 0.135, SOLE, foot], [0.028, 0.069, 0.138, BOOT, foot], [0.075, 0.064, 0.128, BOOT, foot, -0.003], [0.125, 0.056, 0.075, BOOT, foot, -0.04],
  ]);
  tube("y", [0.115 * x, 0, 0], 4, [
    [1.1, 0.02, 0.008, STRAP, "spine chest", 0.105], [1.16, 0.022, 0.018, STRAP, "chest", 0.122], [1.275, 0.024, 0.018, STRAP, "chest", 0.128],
    [1.35, 0.024, 0.128, STRAP, "chest", -0.01], [1.392, 0.024, 0.085, STRAP, "chest", -0.02],
  ]);
  block([0.043 * x, 1.558, 0.135], [0.01, 0.016, 0.004], DARK, "head");
  block([0.123 * x, 1.54, 0.02], [0.011, 0.024, 0.016], SKIN, "head");
}

torsoAndHead();
rucksack();
for (const [side, x] of SIDES) limbs(side, x);
