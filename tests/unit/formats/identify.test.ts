import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { cubeFaces } from "../../../engine/formats/cube-faces.ts";
import { identify } from "../../../engine/formats/identify.ts";
import { hasEntities } from "../../../engine/formats/level-json.ts";
import { unzip } from "../../../engine/formats/zip.ts";
import { samples } from "../../bench/formats/samples.ts";
import { jpeg, png, utf8 } from "../../bench/formats/writers.ts";

const colour = png(8, 4, (x, _, channel) => 200 - 20 * x * channel, { channels: 3 });

describe("identify", () => {
  test.each(samples)("$format", async ({ format, name, make }) => {
    const { kind, grid } = await identify(name, await make(32));
    expect(kind).toBe(/OFF|OBJ|GLB/.test(format) ? "mesh" : "heights");
    expect(grid).toBe({ "Bezier grid": "bezier", "Oregon grid": "oregon" }[format]);
  });

  test.each([
    ["a.png", colour, { kind: "picture", size: [8, 4] }],
    ["a.zip", zipSync({ "a.png": colour }), { kind: "picture", size: [8, 4] }],
    ["a.json", utf8('\uFEFF// mine\n{ "entities": [] }'), { kind: "level" }],
    ["a.zip", zipSync({ "a.png": colour, "a.json": utf8('{ "entities": [] }') }), { kind: "level" }],
    ["a.bin", new Uint8Array(2 * 40 * 40), { kind: "companion" }],
    ["a.mtl", utf8("newmtl a\nKd 1 1 1"), { kind: "companion" }],
  ])("%s (%#)", async (name, bytes, identity) => {
    expect(await identify(name, bytes)).toEqual(identity);
  });

  test.each([
    ["colour from the top", (x, y, c) => (x + y * c * 9) & 255, "picture"],
    ["colour only below a plain margin", (x, y, c) => (y < 1000 ? 255 : (x * c) & 255), "picture"],
    ["grey", (x) => x & 255, "heights"],
  ])("a large picture with %s", async (_, sampleAt, kind) => {
    expect(await identify("a.png", png(1100, 1100, sampleAt, { channels: 3 }))).toEqual({ kind, size: [1100, 1100] });
  });

  test("a large picture that compresses to almost nothing", async () => {
    expect(
      (
        await identify(
          "a.png",
          png(2100, 2100, (x, y, c) => 60 * c, { channels: 3 }),
        )
      ).kind,
    ).toBe("picture");
  });

  test("a JPEG's size is the upright one", async () => {
    expect(await identify("a.jpg", await jpeg(16, 32, () => [200, 30, 30], { orientation: 6 }))).toEqual({
      kind: "picture",
      size: [32, 16],
    });
  });

  test("names a file that is nothing we read", async () => {
    await expect(identify("notes.md", utf8("Some words"))).rejects.toThrow(/^notes.md: line 1: /);
  });
});

describe("cube faces", () => {
  test.each([
    "posx negx posy negy posz negz",
    "px nx py ny pz nz",
    "+x -x +y -y +z -z",
    "cm_right cm_left cm_top cm_bottom cm_front cm_back",
    "back-yard/skyRight skyLeft skyUp skyDown skyFront skyBack",
    "top_hill_rt top_hill_lf top_hill_up top_hill_dn top_hill_ft top_hill_bk",
    "a-pos-x a-neg-x a-pos-y a-neg-y a-pos-z a-neg-z",
    "sky_X+ sky_X- sky_Y+ sky_Y- sky_Z+ sky_Z-",
    "sky-xpos sky-xneg sky-ypos sky-yneg sky-zpos sky-zneg",
    "PositiveX NegativeX PositiveY NegativeY PositiveZ NegativeZ",
  ])("%s", (stems) => {
    const names = stems.split(" ").map((stem) => `${stem}.jpg`);
    expect(cubeFaces([...names.toSorted(), "copyright.txt"])).toEqual(names);
  });

  test("names what is missing or doubled", () => {
    expect(() => cubeFaces(["px.png", "nx.png", "py.png", "pz.png"])).toThrow(
      "no file is named for -y (bottom), -z (back)",
    );
    expect(() => cubeFaces(["px", "nx", "py", "ny", "pz", "nz", "top"])).toThrow(
      "py and top are both named for the +y (top) face",
    );
  });
});

test("JSON is a level's if it has a list of entities", () => {
  const texts = ['{"entities":[]}', '{ "entities" : // All\n [] }', '{ "dependencies": { "entities": "^4" } }'];
  expect(texts.map(hasEntities)).toEqual([true, true, false]);
});

test("unzip gives the wanted files, without folders or litter", () => {
  const file = zipSync({ a: { "b.txt": utf8("b"), ".DS_Store": utf8("x") }, "c\\d.png": utf8("d") });
  expect([...unzip(file).keys()]).toEqual(["a/b.txt", "c/d.png"]);
  expect(unzip(file, (name) => name.endsWith(".png"))).toEqual(new Map([["c/d.png", utf8("d")]]));
});
