// Writes Ridge Run's models as OFF meshes: a sailplane in three colours, a fir and a pointer. Forward is -Z.
import { type Face, type Point, surfaceQuads, writeOff } from "./lib/off.ts";

const TURN = 2 * Math.PI;
const AROUND = 10;

/** A skin over loops of points. */
const loft = (loops: Point[][]): Face[] =>
  surfaceQuads(
    AROUND,
    loops.length - 1,
    (u, v) => loops[Math.round(v * (loops.length - 1))][Math.round(u * AROUND) % AROUND],
  );
const loop = (pointAt: (cos: number, sin: number) => Point) =>
  Array.from({ length: AROUND }, (_, i) => pointAt(Math.cos((TURN * i) / AROUND), Math.sin((TURN * i) / AROUND)));

/** Stations are [z, y, radius]. */
const pod = (stations: number[][]) =>
  loft(stations.map(([z, y, radius]) => loop((cos, sin) => [0.85 * radius * cos, y + radius * sin, z])));

/** Stations are [x, y, z of the leading edge, chord, degrees of cant]. */
const blade = (stations: number[][]) =>
  loft(
    stations.map(([x, y, z, chord, cant = 0]) =>
      loop((cos, sin) => {
        const rise = 0.065 * chord * sin * (1 + 0.6 * cos);
        const angle = (cant * TURN) / 360;
        return [x - rise * Math.sin(angle), y + rise * Math.cos(angle), z + (chord * (1 - cos)) / 2];
      }),
    ),
  );
const paired = (faces: Face[]) => [...faces, ...faces.map((face) => face.map(([x, y, z]) => [-x, y, z]).reverse())];

// prettier-ignore
const WING = [
  [0, 0.25, -1, 2.2], [1.5, 0.36, -1.02, 2.05], [3.2, 0.52, -0.92, 1.8], [4.7, 0.7, -0.74, 1.46],
  [5.1, 0.76, -0.67, 1.36], [5.4, 0.8, -0.61, 1.27], [6.5, 0.98, -0.32, 0.88, 15], [6.9, 1.18, -0.1, 0.64, 55],
  [7.08, 1.75, 0.36, 0.24, 80], [7.09, 1.78, 0.5, 0, 80],
];
// prettier-ignore
const FUSELAGE = [
  [-3.2, -0.14, 0], [-3.05, -0.12, 0.16], [-2.6, -0.08, 0.34], [-1.8, -0.02, 0.49], [-0.8, 0, 0.52], [0.3, 0.05, 0.4],
  [1.4, 0.1, 0.22], [3, 0.14, 0.14], [4.4, 0.17, 0.1], [4.7, 0.18, 0],
];
// prettier-ignore
const CANOPY = [[-2.65, 0.12, 0], [-2.4, 0.15, 0.24], [-1.9, 0.23, 0.39], [-1.3, 0.27, 0.41], [-0.8, 0.28, 0.3], [-0.5, 0.3, 0]];
// prettier-ignore
const FIN = [[0, 0.15, 3.4, 1.3, 90], [0, 1.55, 4.15, 0.72, 90]];
// prettier-ignore
const TAILPLANE = [[0, 1.57, 4.1, 0.8], [1.05, 1.57, 4.25, 0.58], [1.5, 1.57, 4.42, 0.36], [1.55, 1.57, 4.65, 0]];

const shell = [WING.slice(0, 4), WING.slice(4, 6), TAILPLANE.slice(0, 2)].flatMap((part) => paired(blade(part)));
const trim = [WING.slice(3, 5), WING.slice(5), TAILPLANE.slice(1)].flatMap((part) => paired(blade(part)));
writeOff("ridge-run/glider.off", [...shell, ...pod(FUSELAGE.slice(2))]);
writeOff("ridge-run/glider-trim.off", [...trim, ...blade(FIN), ...pod(FUSELAGE.slice(0, 3))]);
writeOff("ridge-run/glider-canopy.off", pod(CANOPY));

const tier = (base: number, top: number, radius: number, twist: number) =>
  surfaceQuads(4, 1, (u, v) => {
    const [reach, angle] = [radius * (1 - v), TURN * u + twist];
    return [reach * Math.sin(angle), base + v * (top - base), reach * Math.cos(angle)];
  });
// One unit high, with its foot sunk for slopes.
writeOff("ridge-run/fir.off", [...tier(-0.08, 0.72, 0.3, 0), ...tier(0.4, 1, 0.19, TURN / 8)]);

// prettier-ignore
const [tip, wing, notch, ridge, keel] = [[0, 0, -1], [0.6, 0, 0.6], [0, 0, 0.25], [0, 0.22, 0.05], [0, -0.22, 0.05]];
// prettier-ignore
writeOff("ridge-run/pointer.off", paired([[tip, ridge, wing], [wing, ridge, notch], [tip, wing, keel], [wing, notch, keel]]));
