// Writes Summit's props as OFF meshes with a colour on each face: rocks, a pillar, a brazier, a fir and a tuft of grass.
import { fractalNoise, seededRandom } from "./lib/noise.ts";
import { type Face, type Point, surfaceQuads, writeOff } from "./lib/off.ts";

const TURN = 2 * Math.PI;
const random = seededRandom(5);
const noise = fractalNoise(3, 2);

const triangles = (quads: Face[]): Face[] =>
  quads.flatMap(([a, b, c, d]) => [
    [a, b, c],
    [a, c, d],
  ]);
const middle = (face: Face, axis: number) => face.reduce((sum, point) => sum + point[axis], 0) / face.length;
const mix = (a: number[], b: number[], share: number) => a.map((each, i) => each + share * (b[i] - each));
const varied = (color: number[], amount: number) => mix(color, [0, 0, 0], amount * random());

/** Turns `[radius, y]` pairs, from the bottom up, about Y. `move` may shift each point, given its side and ring. */
function lathe(
  sides: number,
  profile: number[][],
  move = (point: Point, _side: number, _ring: number) => point,
): Face[] {
  return triangles(
    surfaceQuads(sides, profile.length - 1, (u, v) => {
      const [side, ring] = [Math.round(u * sides) % sides, Math.round(v * (profile.length - 1))];
      const [[radius, y], angle] = [profile[ring], (TURN * side) / sides];
      const point = [radius * Math.sin(angle), y, radius * Math.cos(angle)];
      return radius === 0 ? point : move(point, side, ring);
    }),
  );
}

const STONE = [0.6, 0.56, 0.52];
const LICHEN = [0.56, 0.57, 0.38];
const stoneColor = (face: Face) =>
  varied(mix(STONE, LICHEN, Math.max(0, noise(2 * middle(face, 0) + middle(face, 1), 2 * middle(face, 2)))), 0.16);

/** About one unit across. */
function rock(sides: number, rings: number, roughness: number): Face[] {
  const profile = Array.from({ length: rings + 1 }, (_, ring) => [
    ring % rings === 0 ? 0 : 0.5 * Math.sin((Math.PI * ring) / rings),
    -0.5 * (1 - roughness / 2) * Math.cos((Math.PI * ring) / rings),
  ]);
  return lathe(sides, profile, (point, side, ring) =>
    point.map((along, axis) => along + roughness * 0.3 * noise(3.1 * side + 17 * axis, 2.3 * ring + sides)),
  );
}

writeOff("summit/rock.off", rock(6, 4, 0.45), stoneColor);
writeOff("summit/boulder.off", rock(11, 7, 0.07), stoneColor);

// Its flat top is at 0, with a radius of 1. It goes far down, so that one shape serves at any height.
const courses = Array.from({ length: 13 }, (_, i) => [1.04 + 0.03 * (12 - i) + 0.05 * (i % 2), -0.22 - 1.5 * (12 - i)]);
const pillar = lathe(7, [[0, -18.3], ...courses, [0.95, 0], [0, 0]], ([x, y, z], side, ring) => {
  const swell = 1 + 0.09 * noise(2.7 * side, 0.4 * ring) + 0.06 * noise(5 * side, 3.3 * ring);
  return [x * swell, y < -1 && y > -18 ? y + 0.5 * noise(9 + 4 * side, 2.1 * ring) : y, z * swell];
});
writeOff("summit/pillar.off", pillar, (face) =>
  middle(face, 1) > -0.01 ? varied([0.74, 0.71, 0.64], 0.05) : stoneColor(face),
);

// The fire is at 0, and the foot of its plinth is a metre below.
// prettier-ignore
const BRAZIER = [
  [0, -1.6], [0.62, -1.6], [0.55, -0.85], [0.42, -0.8], [0.36, -0.45], [0.16, -0.42], [0.2, -0.3], [0.52, -0.16],
  [0.66, 0.1], [0.58, 0.1], [0.45, -0.02], [0, 0.1],
];
writeOff("summit/brazier.off", lathe(8, BRAZIER), (face) =>
  middle(face, 1) < -0.43 ? stoneColor(face) : varied([0.3, 0.2, 0.15], 0.2),
);

// One unit high, with its foot sunk for slopes.
const tiers = [0, 1, 2, 3, 4].flatMap((tier) => [
  [0.03 + 0.06 * Math.sign(tier) * (1 - tier / 5), 0.19 + 0.15 * tier],
  [0.24 - 0.04 * tier, 0.15 + 0.15 * tier],
]);
const fir = lathe(6, [[0.03, -0.06], ...tiers, [0, 1]], ([x, y, z], side, ring) => {
  const spread = ring % 2 || ring === 0 ? 1 : 1 + 0.25 * noise(3 * side, ring);
  return [x * spread, y - 0.1 * (spread - 1), z * spread];
});
writeOff("summit/fir.off", fir, (face) =>
  varied(middle(face, 1) < 0.13 ? [0.33, 0.24, 0.17] : mix([0.17, 0.3, 0.19], [0.3, 0.43, 0.22], middle(face, 1)), 0.2),
);

const blades = Array.from({ length: 7 }, (): Face => {
  const [angle, lean, height] = [TURN * random(), 0.2 + 0.4 * random(), 0.5 + 0.5 * random()];
  const at = (out: number, across: number, y: number) => [
    out * Math.sin(angle) + across * Math.cos(angle),
    y,
    out * Math.cos(angle) - across * Math.sin(angle),
  ];
  return [at(0.1, -0.09, -0.15), at(0.1, 0.09, -0.15), at(0.1 + lean, 0, height)];
});
writeOff("summit/tuft.off", blades, () => varied([0.66, 0.64, 0.33], 0.3));
