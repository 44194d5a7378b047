// A route on its terrain, and the flight that follows it.

import fc from "fast-check";
import { vec3 } from "gl-matrix";
import { createSimulation, groundOf } from "ridgeline";
import { expect, test } from "vitest";
import { reelOf } from "../../../engine/animation/film.ts";
import { setReel } from "../../../engine/animation/reel.ts";
import { applySettings } from "../../../engine/apply-settings.ts";
import { facing, turnBetween } from "../../../engine/core/angles.ts";
import { seededRandom } from "../../../engine/core/random.ts";
import { importFiles } from "../../../engine/editor/import/open-files.ts";
import { createOfflineHost } from "../../../engine/editor/offline.ts";
import { subjectSettings } from "../../../engine/editor/subject.ts";
import { withLength } from "../../../engine/reel/keyframes.ts";
import { projectPoint, viewOf } from "../../../engine/scene/camera.ts";
import { pointAlong, routeOf } from "../../../engine/terrain/placed-route.ts";
import { placeOnTerrain } from "../../../engine/terrain/places.ts";
import { convert, CORNER, geoTiff, hill, SUMMIT } from "../../bench/formats/maps.ts";
import { geoJson } from "../../bench/formats/routes.ts";
import { utf8 } from "../../bench/formats/writers.ts";
import { wildField } from "./support.ts";

const LEVEL = {
  version: 1,
  entities: [
    { name: "terrain", Mesh: { shape: "terrain", source: "ground.tif", size: 1000, steepness: 0.72 }, Material: {} },
    { name: "route", Route: { terrain: "terrain" } },
    { name: "sun", Light: { kind: "sun", elevation: 17 } },
    {
      name: "camera",
      Camera: { fov: 40 },
      Controls: { mode: "auto" },
      Animator: {},
      Flight: { terrain: "terrain", route: "route", sun: "sun" },
    },
  ],
  slots: {
    heights: { label: "Heights", path: "terrain.Mesh.source" },
    route: { label: "Route", path: "route.Route.source" },
  },
  reel: { seconds: 20, flightSeconds: 20 },
};
const SHAPES = [
  [1920, 1080],
  [1080, 1080],
  [1080, 1920],
];

const HILL = geoTiff(hill);
/** 160 cells of 30 m. */
const SIDE = 4800;
const wild = wildField(160, 160, 4).heights;
const CRAGS = geoTiff(
  (x, y) => 500 + 25 * wild[160 * Math.floor((CORNER[1] - y) / 30) + Math.floor((x - CORNER[0]) / 30)],
  { size: [160, 160] },
);

/** Segments are in metres east and south of the terrain's corner. */
const trackOf = (segments) =>
  utf8(geoJson(segments.map((points) => points.map(([x, z]) => convert([CORNER[0] + x, CORNER[1] - z], 32610, 4326)))));
const TOP = [SUMMIT[0] - CORNER[0], CORNER[1] - SUMMIT[1]];
const OVER_THE_TOP = [
  [100, TOP[1]],
  [1800, TOP[1]],
];

async function open(ground, segments) {
  const files = new Map([["ground.tif", ground], ...(segments ? [["walk.geojson", trackOf(segments)]] : [])]);
  const simulation = await createSimulation(LEVEL, {
    files,
    edits: segments && { "route.Route.source": "walk.geojson" },
  });
  return { ...simulation, route: routeOf(simulation.world, simulation.world.entity("route")) };
}

/** Where a point is in a picture of that size, as shares from its top left. */
const inPicture = ({ world }, [width, height], point) =>
  projectPoint(viewOf(world, world.entity("camera"), { x: 0, y: 0, width, height }), point);

function randomRoute({ seed, step, wander, jitter, shape, stops, gaps }) {
  const random = seededRandom(seed);
  let [x, z, bearing] = [SIDE * (0.1 + 0.8 * random()), SIDE * (0.1 + 0.8 * random()), 7 * random()];
  let way = Array.from({ length: 200 }, (_, i) => {
    bearing += shape === "loop" ? Math.PI / 100 : wander * (random() - 0.5);
    if (shape === "switchbacks" && i % 10 === 0) bearing += i % 20 ? 2.8 : -2.8;
    return [(x += step * Math.cos(bearing)), (z += step * Math.sin(bearing))];
  });
  if (shape === "out and back") way = [...way, ...way.toReversed()];
  const segments = [[]];
  way.forEach((point, i) => {
    if (gaps && i % 70 === 50) segments.push([]);
    if (gaps && i % 70 >= 50) return;
    for (let fix = stops && i % 60 === 30 ? 300 : 1; fix > 0; fix--)
      segments.at(-1).push(point.map((metres) => metres + jitter * (random() - 0.5)));
  });
  return segments;
}

test(
  "over any route the camera stays above the ground, turns calmly, and sees the marker",
  { timeout: 120_000 },
  async () => {
    const routes = fc.record({
      seed: fc.nat(),
      // The longest run off the terrain.
      step: fc.constantFrom(1, 8, 20, 60),
      wander: fc.constantFrom(0.1, 0.6, 2),
      jitter: fc.constantFrom(0, 8, 30),
      shape: fc.constantFrom("one way", "out and back", "loop", "switchbacks"),
      stops: fc.boolean(),
      gaps: fc.boolean(),
    });
    const simulation = await open(CRAGS);
    const { world, seek, get } = simulation;
    let runs = 0;
    const film = async (given, size, style) => {
      const source = `${runs++}.geojson`;
      world.assets.files.set(source, trackOf(randomRoute(given)));
      await applySettings(world, { "route.Route.source": source, "camera.Flight.style": style });
      world.aspect = size[0] / size[1];
      seek(0);
      const [route, { seconds }] = [routeOf(world, world.entity("route")), reelOf(world)];
      let last;
      for (let frame = 0; frame <= 8 * seconds; frame++) {
        seek(frame / 8);
        const [eye, progress] = [get("camera.Transform.position"), get("route.Route.progress")];
        const marker = pointAlong(route, progress).position;
        const [pitch, yaw] = facing(...vec3.subtract([], get("camera.Camera.target"), eye));
        const [across, down] = inPicture(simulation, size, marker);
        expect(eye[1] - route.ground.heightAt(eye[0], eye[2])).toBeGreaterThan(0.01 * vec3.distance(eye, marker));
        expect(Math.max(Math.abs(across - 0.5) / 0.45, Math.abs(down - 0.45) / 0.35)).toBeLessThan(1);
        // The marker is drawn 12% nearer than it is.
        expect(route.ground.raycast(eye, vec3.subtract([], marker, eye), 0.88)).toBeUndefined();
        if (last) expect(8 * Math.hypot(turnBetween(last.yaw, yaw), pitch - last.pitch)).toBeLessThan(25);
        expect(progress).toBeGreaterThanOrEqual(last?.progress ?? 0);
        last = { pitch, yaw, progress };
      }
      expect(last.progress).toBeCloseTo(1, 6);
    };
    const styles = fc.constantFrom("tour", "tour", "orbit", "low pass");
    await fc.assert(fc.asyncProperty(routes, fc.constantFrom(...SHAPES), styles, film), {
      seed: 7,
      numRuns: 30,
      endOnFailure: true,
    });
  },
);

test("a route is measured on the terrain, without its gaps, spikes, stops or what lies off the edge", async () => {
  const { route } = await open(HILL, [OVER_THE_TOP]);
  expect(route.length).toBeCloseTo(1700, -1);
  expect(Math.max(...route.heights)).toBeCloseTo(1600, -1);
  expect(route.climb).toBeCloseTo(1600 - hill(CORNER[0] + 100, SUMMIT[1]), -1);

  const walk = (from, to) => Array.from({ length: (to - from) / 10 + 1 }, (_, i) => [from + 10 * i, 300]);
  const stop = Array.from({ length: 500 }, (_, i) => [500 + 7 * Math.sin(i), 300 + 7 * Math.cos(3 * i)]);
  const messy = [[...walk(100, 500), ...stop, [505, 1500], ...walk(510, 800)], walk(1205, 2505)];
  // The last sample is half a cell inside the file's edge, at 1,905 m.
  expect((await open(HILL, messy)).route.length).toBeCloseTo(1400, -1);
});

test.each(SHAPES)("the film opens and closes on the whole route at %i x %i, and slows at the top", async (...size) => {
  const simulation = await open(HILL, [OVER_THE_TOP]);
  const { world, seek, get } = simulation;
  world.aspect = size[0] / size[1];
  const route = () => routeOf(world, world.entity("route"));
  for (const time of [0, reelOf(world).seconds]) {
    seek(time);
    const shares = [0, 0.5, 1].flatMap((share) => inPicture(simulation, size, pointAlong(route(), share).position));
    expect(Math.max(...shares.map((share) => Math.abs(share - 0.5)))).toBeLessThan(0.43);
  }
  const distances = Array.from(
    { length: 270 },
    (_, i) => (seek(i / 10), pointAlong(route(), get("route.Route.progress")).distance),
  );
  const timeNear = (metres) => distances.filter((distance) => Math.abs(distance - metres) < 40).length;
  expect(timeNear(TOP[0] - 100)).toBeGreaterThan(2 * timeNear(1200));
});

test("the reel takes the flight's length, unless the user has given it one", async () => {
  const { world, seek, get } = await open(HILL, [OVER_THE_TOP]);
  expect(reelOf(world).seconds).toBe(27);
  await applySettings(world, { "camera.Flight.seconds": 12 });
  expect(reelOf(world).seconds).toBe(12);
  seek(12);
  expect(get("route.Route.progress")).toBeCloseTo(1, 6);

  setReel(world, withLength(world, reelOf(world), 15, true));
  await applySettings(world, { "camera.Flight.seconds": 0 });
  expect(reelOf(world)).toMatchObject({
    seconds: 15,
    tracks: [
      {
        path: "clock.time",
        keys: [
          [0, 0],
          [15, 27],
        ],
      },
    ],
  });
});

test("a frame depends on the picture's shape, and not on what was drawn before", async () => {
  const poseAfter = async (aspects, segments) => {
    const { world, seek, get } = await open(CRAGS, [
      [
        [2000, 500],
        [1900, 4000],
      ],
    ]);
    for (const aspect of aspects) seek((world.aspect = aspect));
    if (!segments) await applySettings(world, { "route.Route.source": "" });
    seek(9);
    return ["camera.Transform.position", "sun.Light.elevation", "terrain.Mesh.steepness"].map(get);
  };
  expect(await poseAfter([1, 2, 0.5], true)).toEqual(await poseAfter([0.56], true));
  expect(await poseAfter([0.5], true)).not.toEqual(await poseAfter([2], true));
  expect((await poseAfter([1], false)).slice(1)).toEqual([17, 0.72]);
});

test.each(SHAPES)("with no route, the flight approaches a chosen subject and holds it at %i x %i", async (...size) => {
  const simulation = await open(HILL);
  const { world, seek, get } = simulation;
  const [lon, lat] = convert([CORNER[0] + 1500, CORNER[1] - 1400], 32610, 4326);
  await applySettings(world, subjectSettings(world, { lat, lon }));
  world.aspect = size[0] / size[1];
  const subject = placeOnTerrain(world, world.entity("terrain"), { lat, lon });
  const distances = Array.from({ length: 21 }, (_, time) => {
    seek(time);
    expect(Math.max(...inPicture(simulation, size, subject).map((share) => Math.abs(share - 0.5)))).toBeLessThan(0.4);
    return vec3.distance(get("camera.Transform.position"), subject);
  });
  expect(distances[0]).toBeGreaterThan(1.5 * distances[20]);
  expect(() => subjectSettings(world, { lat: 1, lon: 2 })).toThrow("is not on the terrain, which covers 45.");
});

test("a route that misses its terrain is refused and changes nothing, and a new terrain removes it", async () => {
  const host = createOfflineHost({ readerFor: () => async () => HILL });
  await host.load({ name: "level.json", text: JSON.stringify(LEVEL) });
  const drop = (files) =>
    importFiles(
      host,
      Object.entries(files).map(([name, bytes]) => ({ name, bytes })),
    );
  const state = () => [
    groundOf(host.world, host.world.entity("terrain")).lattice,
    routeOf(host.world, host.world.entity("route"))?.data,
  ];
  const [walk, elsewhere] = [trackOf([OVER_THE_TOP]), geoTiff(hill, { corner: [500_000, 5_200_000] })];
  await drop({ "walk.json": walk });
  const before = state();
  expect(before[1].length).toBeCloseTo(1700, -1);

  await expect(drop({ "far.tif": elsewhere, "b.geojson": walk })).rejects.toThrow(
    /b.geojson is not on far.tif. The route covers 45.*, and the terrain 46/,
  );
  await expect(drop({ "grid.csv": utf8("1,2,3\n4,5,6\n7,8,9"), "b.geojson": walk })).rejects.toThrow(
    "grid.csv has no coordinates",
  );
  expect(state().every((part, i) => part === before[i])).toBe(true);

  await drop({ "crags.tif": CRAGS });
  expect(state()[1]).toEqual(before[1]);
  await drop({ "far.tif": elsewhere });
  expect(host.world.get(host.world.entity("route"), host.world.components.get("Route")).source).toBe("");
});
