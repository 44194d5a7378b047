import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { bytesOf, png, utf8 } from "../../bench/formats/writers.ts";
import { dataOf, notesOf, open } from "./reading.ts";

const files = {
  "a b.bin": bytesOf(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0.25, 1, 1)),
  "t.png": png(2, 2, (x) => 100 * x),
};
const sibling = async (name) => files[name];

const gltf = (changes) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 1], baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "t.png" }],
    accessors: [
      { bufferView: 0, count: 4, type: "VEC3", componentType: 5126 },
      { bufferView: 0, byteOffset: 48, count: 4, type: "VEC2", componentType: 5126 },
    ],
    bufferViews: [{ buffer: 0, byteLength: 80 }],
    buffers: [{ uri: "a%20b.bin", byteLength: 80 }],
    ...changes,
  });

test("reads a strip with its colour, its texture, and texture coordinates from the bottom", async () => {
  const mesh = await dataOf("a.gltf", gltf(), { sibling });
  expect([...mesh.indices]).toEqual([0, 1, 2, 1, 3, 2]);
  const [{ material }] = mesh.model.primitives;
  expect(material.color.map((channel) => Math.round(255 * channel))).toEqual([255, 188, 0, 255]);
  expect([...mesh.uvs]).toEqual([0, 1, 1, 1, 0, 0.75, 1, 0]);
  expect(material.maps.color.pixels.data[4]).toBe(100);
});

test("nodes place each use of a mesh, and a mirror keeps it facing out", async () => {
  const nodes = [
    { mesh: 0, translation: [10, 0, 0], children: [1] },
    { mesh: 0, scale: [-2, 1, 1] },
  ];
  const { positions, indices } = await dataOf("a.gltf", gltf({ nodes }), { sibling });
  expect(Array.from(positions.filter((_, i) => i % 3 === 0))).toEqual([10, 11, 10, 11, 10, 8, 10, 8]);
  expect([...indices.subarray(6, 9)]).toEqual([4, 6, 5]);
});

test("reads embedded data, and a model in a zip with its files", async () => {
  const buffers = [
    { uri: `data:application/octet-stream;base64,${Buffer.from(files["a b.bin"]).toString("base64")}`, byteLength: 80 },
  ];
  const embedded = await open("a.gltf", gltf({ buffers }));
  expect(embedded.data.indices).toHaveLength(6);
  expect(notesOf(embedded)).toBe("A texture is left out: t.png was not given with it.");
  const zipped = await dataOf("a.zip", zipSync({ model: { "a.gltf": utf8(gltf()), ...files } }));
  expect(zipped.model.primitives[0].material.maps.color.pixels.width).toBe(2);
});

test.each(["https://example.invalid/a.bin", "//example.invalid/a.bin", "/a.bin", "%2F%2Fexample.invalid/a.bin"])(
  "never asks for %s",
  async (uri) => {
    const sibling = vi.fn();
    await expect(open("a.gltf", gltf({ buffers: [{ uri, byteLength: 80 }] }), { sibling })).rejects.toThrow(
      "is not a relative path",
    );
    expect(sibling).not.toHaveBeenCalled();
  },
);

test.each([
  [gltf({ buffers: [{ uri: "a%20b.bin", byteLength: 81 }] }), "a b.bin is cut off"],
  [gltf({ extensionsRequired: ["KHR_texture_basisu"] }), "it requires KHR_texture_basisu, which Ridgeline lacks"],
  [
    gltf({ accessors: [{ count: 1e9, type: "VEC3", componentType: 5126 }] }),
    "1,000,000,000 vertices is over the limit",
  ],
  [gltf().replace('"scenes"', '\n\n"scenes" 1'), "line 3: the JSON is cut off or broken"],
])("refuses bad model %#", async (text, message) => {
  await expect(open("a.gltf", text, { sibling })).rejects.toThrow(`a.gltf: ${message}`);
});

test("a missing buffer is named", async () => {
  await expect(open("a.gltf", gltf())).rejects.toThrow("a.gltf: a b.bin was not given with it");
});
