import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { companionsOf, filesOfLevel } from "../../../engine/editor/import/companions.ts";
import { unpackAll } from "../../../engine/editor/import/classify.ts";

const file = (name, text = name) => ({ name, bytes: new TextEncoder().encode(text) });
const names = (found) => Object.fromEntries([...found].map(([address, { name }]) => [address, name]));

test("a glTF finds companions that were dropped without their folders", () => {
  const model = file("m.gltf", '{"buffers":[{"uri":"m.bin"}],"images":[{"uri":"maps/Red%20brick.png"}]}');
  const found = companionsOf("f/m.gltf", model, [model, file("m.bin"), file("red brick.PNG"), file("other.png")]);
  expect(names(found)).toEqual({ "f/m.bin": "m.bin", "f/maps/Red brick.png": "red brick.PNG" });
});

test("an OBJ finds its materials, and they their pictures", () => {
  const files = [
    file("m.obj", "mtllib m.mtl\r\nv 0 0 0"),
    file("m.mtl", "map_Kd -s 1 1 1 maps\\a.png\r\n"),
    file("a.png"),
  ];
  expect(names(companionsOf("f/m.obj", files[0], files))).toEqual({ "f/m.mtl": "m.mtl", "f/maps/a.png": "a.png" });
});

test("a level's addresses go to the file whose path ends most like them, and never a shipped one's", () => {
  const text = JSON.stringify({ a: "../north/h.png", b: "south/h.png", c: "ridgeline:terrain/h.png", d: "gone.png" });
  const [north, south] = [file("data/north/h.png"), file("data/south/h.png")];
  expect(filesOfLevel(text, [south, north])).toEqual(
    new Map([
      ["../north/h.png", north.bytes],
      ["south/h.png", south.bytes],
    ]),
  );
});

test("a zip is unpacked if it holds a level, and read-me files are left out", async () => {
  const zip = (entries) => ({
    name: "a.zip",
    bytes: zipSync(Object.fromEntries(entries.map(({ name, bytes }) => [name, bytes]))),
  });
  const unpacked = async (...entries) => (await unpackAll([zip(entries)])).map(({ name }) => name);
  const grid = file("h.csv", "1,2\n3,4");
  expect(await unpacked(file("l.json", '{"entities": []}'), grid, file("README.txt"))).toEqual(["l.json", "h.csv"]);
  expect(await unpacked(grid)).toEqual(["a.zip"]);
});
