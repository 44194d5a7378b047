// Small levels that use routes, models and physics, and a file for each.

import { readFileSync } from "node:fs";
import { WALK } from "./tile-server.ts";

const dataUrl = (text) => `data:text/plain;base64,${btoa(text)}`;

export const WALKER = readFileSync("assets/models/walker.glb");

/** An ESRI grid in degrees, under `WALK`. */
export const ALP = `ncols 12\nnrows 12\nxllcorner 12.69\nyllcorner 47.04\ncellsize 0.003\n${Array.from(
  { length: 144 },
  (_, i) => Math.round(1500 + 400 * Math.exp(-(((i % 12) - 6) ** 2 + (i / 12 - 5) ** 2) / 9)),
).join(" ")}\n`;

/** Boxes that tumble on a terrain, beside a walker who casts a shadow. */
export const TUMBLING = {
  title: "Tumbling",
  entities: [
    {
      name: "land",
      Mesh: { shape: "terrain", source: "ridgeline:bezier/example.txt", size: 12, relief: 0.1, refine: false },
      Collider: {},
    },
    ...[0, 1, 2, 3].map((i) => ({
      name: `box${i}`,
      Transform: { position: [0.3 * i, 3 + 1.5 * i, 0.2 * i], rotation: [20 * i, 0, 10] },
      Mesh: {},
      Material: { color: "#cc6633" },
      RigidBody: {},
    })),
    {
      name: "walker",
      Transform: { position: [-3, 3, 0] },
      Mesh: { shape: "model", source: "ridgeline:models/walker.glb" },
      Material: {},
      Animator: { clip: "walk" },
      Character: { move: [0.2, 0, 0] },
    },
    { name: "dust", Transform: { position: [3, 2, 0] }, Emitter: { kind: "sparks" } },
    { name: "sun", Light: { kind: "sun", shadows: true } },
    { name: "camera", Transform: { position: [0, 6, 11] }, Camera: {}, Controls: {} },
  ],
  slots: {
    heights: { label: "Heights", path: "land.Mesh.source" },
    mesh: { label: "Model", path: "walker.Mesh.source", set: { "walker.Animator.clip": 0 } },
  },
};

/** A flight along a route, with its text and music, over a plain little terrain. */
export const ROUTE = {
  title: "Route",
  entities: [
    { name: "land", Mesh: { shape: "terrain", source: dataUrl(ALP), size: 100, refine: false }, Material: {} },
    { name: "route", Route: { source: dataUrl(WALK), terrain: "land" } },
    { name: "sun", Light: { kind: "sun" } },
    {
      name: "camera",
      Camera: {},
      Controls: { mode: "auto", ground: "land" },
      Flight: { terrain: "land", route: "route" },
      Animator: {},
    },
    { name: "overlay", Title: { text: "A walk" }, Profile: {}, Labels: { terrain: "land" } },
    { name: "music", Music: { source: "ridgeline:sounds/beep.wav" } },
  ],
  slots: {
    heights: { label: "Heights", path: "land.Mesh.source" },
    route: { label: "Route", path: "route.Route.source" },
  },
};
