// Writes the lettered test cube. Each face is drawn as seen from inside. The marks on the edges are placed in space,
// and differ along each edge, so they only join up when every face is the right way round.
import { brighten, type Color, mix, rgb } from "./lib/color.ts";
import { smoothstep } from "./lib/grid.ts";
import { writePicture } from "./lib/pictures.ts";

const SIZE = 1024;
const PIXEL = 2 / SIZE;
const [WHITE, INK] = [rgb(0xffffff), rgb(0x1b2130)];

const FACES = [
  { file: "right", label: "+X", word: "EAST", color: 0xd9483f, centre: [1, 0, 0], right: [0, 0, 1], up: [0, 1, 0] },
  { file: "left", label: "−X", word: "WEST", color: 0x14989e, centre: [-1, 0, 0], right: [0, 0, -1], up: [0, 1, 0] },
  { file: "up", label: "+Y", word: "ABOVE", color: 0x4ba347, centre: [0, 1, 0], right: [1, 0, 0], up: [0, 0, 1] },
  { file: "down", label: "−Y", word: "BELOW", color: 0x9350b8, centre: [0, -1, 0], right: [1, 0, 0], up: [0, 0, -1] },
  { file: "back", label: "+Z", word: "SOUTH", color: 0x3569d4, centre: [0, 0, 1], right: [-1, 0, 0], up: [0, 1, 0] },
  { file: "front", label: "−Z", word: "NORTH", color: 0xe0961b, centre: [0, 0, -1], right: [1, 0, 0], up: [0, 1, 0] },
];

/** How much of a pixel lies inside a shape whose outline is at `limit`. */
const within = (distance: number, limit: number) => smoothstep(limit + 0.75 * PIXEL, limit - 0.75 * PIXEL, distance);

function gridded(color: Color, u: number, v: number): Color {
  const lines = (spacing: number, width: number) =>
    Math.max(...[u, v].map((at) => within(Math.abs(at - Math.round(at / spacing) * spacing), width)));
  const checker = (Math.floor(4 * u) + Math.floor(4 * v)) & 1;
  const lightness = Math.max(0.13 * lines(0.0625, 0.6 * PIXEL), 0.32 * lines(0.25, PIXEL));
  return mix(brighten(color, checker ? 0.94 : 1), WHITE, lightness);
}

/** Along each edge, as its coordinate rises: a dark diamond, a ring, and a white disc. */
function withEdgeMarks(color: Color, point: number[]): Color {
  const [along, across] = point.toSorted((a, b) => Math.abs(a) - Math.abs(b));
  const inset = 1 - Math.abs(across);
  const ring = within(Math.abs(Math.hypot(along, inset) - 0.15), 0.018);
  const disc = within(Math.hypot(along - 0.5, inset), 0.1);
  const diamond = within(Math.abs(along + 0.5) + inset, 0.125);
  return mix(mix(color, WHITE, Math.max(ring, disc, within(inset, 0.008))), INK, diamond);
}

for (const { file, label, word, color, centre, right, up } of FACES) {
  const colorAt = (x: number, y: number) => {
    const [u, v] = [(x + 0.5) * PIXEL - 1, 1 - (y + 0.5) * PIXEL];
    const point = centre.map((value, axis) => value + u * right[axis] + v * up[axis]);
    return withEdgeMarks(gridded(rgb(color), u, v), point);
  };
  const arrow = ["-fill", "white", "-draw", "polygon 512,168 584,256 536,256 536,328 488,328 488,256 440,256"];
  const font = ["-font", "NimbusSans-Bold", "-gravity", "center", "-kerning", "18"];
  const text = ["-pointsize", "380", "-annotate", "+0+50", label, "-pointsize", "96", "-annotate", "+0+262", word];
  writePicture(`skies/letters/${file}.png`, [SIZE, SIZE], colorAt, [
    ...arrow,
    ...font,
    ...text,
    "+dither",
    "-colors",
    "255",
  ]);
}
