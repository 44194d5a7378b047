// The overlay of a whole world: a walk over a ridge, with a camera that flies along it and across.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { Controls, createSimulation, heightfieldFrom, Labels } from "ridgeline";
import { clockTrack, showReelAt } from "../../../engine/animation/film.ts";
import { playingReel, setReel } from "../../../engine/animation/reel.ts";
import { edit, editAll } from "../../../engine/core/edits.ts";
import { property } from "../../../engine/core/property.ts";
import { withLabel } from "../../../engine/editor/labels.ts";
import { foreignAddress } from "../../../engine/editor/link.ts";
import { createPlayhead } from "../../../engine/editor/playhead.ts";
import { WGS84 } from "../../../engine/geo/known-systems.ts";
import { gapBetween } from "../../../engine/overlay/labels.ts";
import { layoutOverlay } from "../../../engine/overlay/layout.ts";
import { overlayContent } from "../../../engine/systems/overlay-content.ts";
import { needsOverlay } from "../../../engine/systems/request-overlay.ts";
import { labels } from "../../../game/cli/option-parsers.ts";
import { textSettings } from "../../../game/cli/text-options.ts";

const folder = mkdtempSync(join(tmpdir(), "ridgeline-overlay-"));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(
  join(folder, "walk.gpx"),
  `<gpx><wpt lat="0.01" lon="0.02"><name>South hut</name></wpt><wpt lat="0.03" lon="0.02"><name>North hut</name></wpt>
  <trk><name>Over the ridge</name><trkseg><trkpt lat="0.01" lon="0.02"/><trkpt lat="0.03" lon="0.02"/></trkseg></trk></gpx>`,
);
const ridge = {
  ...heightfieldFrom(
    41,
    41,
    Array.from(
      { length: 41 * 41 },
      (_, i) => 1000 + Math.max(0, Math.min(500, 700 - 100 * Math.abs(Math.floor(i / 41) - 20))),
    ),
  ),
  cellSize: [111, 111],
  metresPerUnit: 1,
  georeference: { crs: WGS84, transform: [0.001, 0, 0, -0.001, 0, 0.04] },
};
const flight = {
  path: "Transform.position",
  curve: "linear",
  keys: [
    [0, [3, 1, 12]],
    [8, [3, 13, 12]],
  ],
};

const open = (edits = {}) =>
  createSimulation(
    {
      entities: [
        { name: "terrain", Mesh: { shape: "terrain", source: "ridge", size: 10 } },
        { name: "route", Route: { terrain: "terrain", source: pathToFileURL(join(folder, "walk.gpx")).href } },
        { name: "camera", Transform: {}, Camera: {}, Animator: { tracks: [flight] } },
        { name: "overlay", Title: {}, Credit: {}, Labels: { terrain: "terrain" }, Profile: {}, Units: {} },
        { Hud: { text: "Press A", device: "gamepad" } },
      ],
    },
    { data: { ridge }, edits },
  );
const frame = { width: 1280, height: 720, floor: 0, measure: (text, { size }) => 0.6 * size * text.length };
const spritesOf = (world) => layoutOverlay(frame, overlayContent(world, frame));
const textsOf = (world) => spritesOf(world).flatMap(({ text }) => text?.replaceAll(/[^\S\n]+/g, " ") ?? []);

test("a route brings its title, waypoints and figures, and each can be changed or turned off", async () => {
  const { world } = await open({ "route.Route.progress": 0.5 });
  expect(textsOf(world)).toEqual([
    "South hut",
    expect.stringMatching(/^Over the ridge\n2\.2 km · (49\d|50\d) m climb$/),
    "Distance 1.1 km",
    expect.stringMatching(/^Climb (49\d|50\d) m$/),
    "Elevation 1,500 m",
  ]);
  editAll(world, textSettings(world, { title: "Mine", credit: "Me", units: "imperial" }));
  editAll(world, {
    "overlay.Title.subtitle": " ",
    "overlay.Credit.sources": "Survey",
    "overlay.Labels.waypoints": false,
  });
  expect(textsOf(world)).toEqual(["Mine", "Me · Survey", "Distance 0.69 mi", expect.any(String), "Elevation 4,921 ft"]);
  editAll(world, {
    ...textSettings(world, { title: "" }),
    "overlay.Profile.enabled": false,
    "overlay.Credit.enabled": false,
  });
  expect(spritesOf(world)).toEqual([]);
});

test("with no route and no text, the flyover's overlay needs no code", async () => {
  const { world } = await createSimulation({
    entities: [{ Title: {}, Credit: {}, Labels: {}, Profile: {}, Route: {} }],
  });
  expect(needsOverlay(world)).toBe(false);
});

test("a label fades in as the camera rises over a ridge, alike in any order and after a drag", async () => {
  const run = await open({ "overlay.Title.enabled": false });
  const at = (time) => {
    showReelAt(run.world, time);
    run.advance(0);
    return spritesOf(run.world).find(({ text }) => text === "North hut")?.opacity ?? 0;
  };
  const times = Array.from({ length: 240 }, (_, i) => i / 30);
  const opacities = times.map(at);
  expect([opacities[0], opacities.at(-1)]).toEqual([0, 1]);
  expect(opacities).toEqual(opacities.toSorted((a, b) => a - b));
  expect(opacities.filter((opacity) => opacity > 0 && opacity < 1).length).toBeGreaterThan(10);
  edit(run.world, property(run.world, "camera.Transform.position"), [9, 9, 9], true);
  expect(times.toReversed().map(at).toReversed()).toEqual(opacities);
});

test("a label fades out before the marker passes under it, and comes back", async () => {
  const run = await open({ "overlay.Title.enabled": false, "camera.Transform.position": [0, 13, 6] });
  const { world } = run;
  const keys = [
    [0, 0],
    [8, 0.5],
  ];
  setReel(world, { seconds: 8, tracks: [{ path: "route.Route.progress", curve: "linear", keys }] });
  const opacities = Array.from({ length: 240 }, (_, i) => {
    showReelAt(world, i / 30);
    run.advance(0);
    const label = spritesOf(world).find(({ text }) => text === "South hut");
    const view = overlayContent(world, frame).viewAt(i / 30);
    const [x, y] = view.project(view.marker);
    const card = label && { ...label.box, height: 0.48 * label.box.height };
    expect(card ? gapBetween(card, { x, y, width: 0, height: 0 }) : Infinity).toBeGreaterThan(9);
    return label?.opacity ?? 0;
  });
  expect([opacities[0], Math.min(...opacities), opacities.at(-1)]).toEqual([1, 0, 1]);
  expect(Math.max(...opacities.slice(1).map((each, i) => Math.abs(each - opacities[i])))).toBeLessThan(0.15);
});

test("a paused timeline shows the title as the film does, whatever the scene's time", async () => {
  const { world } = await open();
  world.add(world.entity("camera"), Controls);
  setReel(world, { seconds: 20, tracks: [clockTrack(20, 0, 2)] });
  const playhead = createPlayhead(world);
  const hasTitle = () => spritesOf(world).some(({ id }) => id === "title");
  const pausedAt = (time) => (playhead.show(time), playhead.pause(), hasTitle());
  expect([pausedAt(2), pausedAt(10), playingReel(world)]).toEqual([true, false, undefined]);
  playhead.release();
  expect(hasTitle()).toBe(true);
});

test("a waypoint is renamed or hidden by a label at its place", async () => {
  const { world } = await open();
  const named = (name) => {
    const overlay = world.entity("overlay");
    const places = withLabel(world, world.get(overlay, Labels).places, { name, at: { lon: 0.02, lat: 0.01 } });
    world.set(overlay, Labels, { places });
    return overlayContent(world, frame).labels.map((label) => label.name);
  };
  expect([named("Start"), named("")]).toEqual([["Start", "North hut"], ["North hut"]]);
});

test("--label takes a name and a place on the terrain", async () => {
  const { world } = await open();
  const label = labels("Tea @ Anna's@0.02, 0.01");
  expect(textSettings(world, { label })["overlay.Labels.places"]).toEqual([
    { name: "Tea @ Anna's", at: { lat: 0.02, lon: 0.01 } },
  ]);
  expect(() => textSettings(world, { label: labels("Far@46,7") })).toThrow(
    /"Far": 46.00000° N, 7.00000° E is not on the terrain/,
  );
  for (const wrong of ["Top", "@1,2", "Top@1", "Top@-121,46", "Top@1,2,3"])
    expect(() => labels(wrong)).toThrow(/It needs/);
});

test("a credit that is a web address can go in a link, and a file there cannot", () => {
  const address = "https://example.org/a.png";
  const foreign = (path) => {
    const edits = { [path]: address };
    return foreignAddress({ level: "flyover", edits, reel: { baseEdits: edits } }, "http://localhost/");
  };
  expect([foreign("overlay.Credit.text"), foreign("terrain.Material.texture")]).toEqual([undefined, address]);
});
