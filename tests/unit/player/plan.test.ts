import { describe, expect, test } from "vitest";
import { fillSlots } from "../../../engine/editor/import/slots.ts";
import { planFiles } from "../../../engine/editor/import/plan.ts";

const grey = (name = "grey.png") => ({ name, kind: "heights", size: [64, 64] });
const photo = (name = "photo.jpg") => ({ name, kind: "picture", size: [64, 64] });
const panorama = { name: "wide.jpg", kind: "picture", size: [128, 64] };
const dem = { name: "dem.tif", kind: "heights" };
const bezier = { name: "hills.txt", kind: "heights", grid: "bezier" };
const oregon = { name: "or.hgt", kind: "heights", grid: "oregon" };
const mesh = { name: "cow.off", kind: "mesh" };
const FACES = ["px", "nx", "py", "ny", "pz", "nz"].map((face) => `${face}.png`);
const [TERRAIN, MIRROR, NONE] = [["heights", "colours", "texture"], ["mesh", "sky"], []];

describe("planFiles", () => {
  test.each([
    ["heights stay in a terrain level", [dem], TERRAIN, { heights: ["dem.tif"] }, undefined],
    ["so does a Bezier grid", [bezier], TERRAIN, { heights: ["hills.txt"] }, undefined],
    ["heights leave a level that has no slot for them", [dem], MIRROR, { heights: ["dem.tif"] }, "terrain"],
    ["a Bezier grid has its own home", [bezier], NONE, { heights: ["hills.txt"] }, "bezier"],
    [
      "so has Oregon, with its picture",
      [photo(), oregon],
      NONE,
      { heights: ["or.hgt"], texture: ["photo.jpg"] },
      "oregon",
    ],
    ["a mesh leaves a terrain level", [mesh], TERRAIN, { mesh: ["cow.off"] }, "mesh"],
    ["a picture onto terrain is draped", [photo()], TERRAIN, { texture: ["photo.jpg"] }, undefined],
    ["a picture alone is heights", [photo()], NONE, { heights: ["photo.jpg"] }, "terrain"],
    ["a grey picture onto terrain is heights", [grey()], TERRAIN, { heights: ["grey.png"] }, undefined],
    [
      "a grey picture with measured heights is draped",
      [grey(), dem],
      TERRAIN,
      { heights: ["dem.tif"], texture: ["grey.png"] },
      undefined,
    ],
    [
      "a drape needs a level that can show it",
      [dem, photo()],
      ["heights"],
      { heights: ["dem.tif"], texture: ["photo.jpg"] },
      "terrain",
    ],
    ["a panorama alone is a sky", [panorama], NONE, { sky: ["wide.jpg"] }, "sky"],
    [
      "a wide map with terrain is draped",
      [panorama, dem],
      NONE,
      { heights: ["dem.tif"], texture: ["wide.jpg"] },
      "terrain",
    ],
    ["a mesh takes a panorama along", [panorama, mesh], MIRROR, { mesh: ["cow.off"], sky: ["wide.jpg"] }, undefined],
    ["six faces are sorted, grey or not", FACES.toSorted().map((name) => grey(name)), TERRAIN, { sky: FACES }, "sky"],
    ["one name like a face's is chance", [grey("left.png")], NONE, { heights: ["left.png"] }, "terrain"],
    ["a chosen slot wins", [{ ...grey(), slot: "colours" }], TERRAIN, { colours: ["grey.png"] }, undefined],
    [
      "companions take no slot",
      [dem, { name: "dem.prj", kind: "companion" }],
      TERRAIN,
      { heights: ["dem.tif"] },
      undefined,
    ],
  ])("%s", (_, files, offered, slots, home) => {
    const plan = planFiles(files, offered);
    expect([plan.slots, plan.home]).toEqual([slots, home]);
  });

  test.each([
    [[grey("a.png"), grey("b.png")], /a.png and b.png would both be the heights/],
    [FACES.slice(1).map((name) => photo(name)), /no file is named for \+x/],
    [[{ name: "scene.bin", kind: "companion" }], /scene.bin: it only serves another file/],
  ])("refuses what it cannot place (%#)", (files, message) => {
    expect(() => planFiles(files, TERRAIN)).toThrow(message);
  });
});

describe("fillSlots", () => {
  const [SOURCE, TEXTURE, MODE] = ["t.Mesh.source", "t.Material.texture", "t.Material.textureMode"];
  function fill(files, own, edits = {}, corrections) {
    const slots = { heights: { path: SOURCE }, texture: { path: TEXTURE, set: { [MODE]: "modulate" } } };
    const target = { title: "Test", slots, own: (path) => own[path], now: (path) => edits[path] ?? own[path] };
    return fillSlots(planFiles(files, Object.keys(slots)), target, "f/", corrections);
  }
  const bare = { [SOURCE]: "own.png", [TEXTURE]: "map.jpg", [MODE]: "none" };
  const draped = { ...bare, [MODE]: "modulate" };
  const usersDrape = { [TEXTURE]: "e/mine.jpg", [MODE]: "modulate" };

  test("new heights lose the last file's corrections, and take their own", () => {
    expect(fill([dem], bare)).toMatchObject({ [SOURCE]: "f/heights/dem.tif", "t.Mesh.assume": {} });
    expect(fill([dem], bare, {}, { width: 5 })["t.Mesh.assume"]).toEqual({ width: 5 });
  });

  test("new heights lose the drape of the last, whoever chose it", () => {
    expect(fill([dem], bare, usersDrape)).toMatchObject({ [TEXTURE]: "map.jpg", [MODE]: "none" });
    expect(fill([dem], draped)[TEXTURE]).toBe("");
  });

  test("the same ground keeps its drape", () => {
    expect(fill([oregon], draped)).not.toHaveProperty([TEXTURE]);
    expect(fill([dem], bare, { ...usersDrape, [SOURCE]: "e/dem.tif" })).not.toHaveProperty([TEXTURE]);
  });

  test("a drape that comes with the heights shows", () => {
    expect(fill([dem, photo()], bare, usersDrape)).toMatchObject({
      [TEXTURE]: "f/texture/photo.jpg",
      [MODE]: "modulate",
    });
  });

  test("a missing slot is named, with those that there are", () => {
    expect(() => fill([mesh], bare)).toThrow('cow.off: Test has no "mesh" slot. Its slots are heights, texture.');
  });
});
