import { readFileSync } from "node:fs";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { describe, expect, test } from "vitest";
import { describe as report } from "../../../engine/formats/report.ts";
import { bytesOf, concat, utf8 } from "../../bench/formats/writers.ts";
import { arm, modelWriter, SQUARE, turn } from "./model-writer.ts";
import { dataOf, notesOf, open } from "./reading.ts";

const summaryOf = async (name, bytes) => report(name, await open(name, bytes));
const near = (values) => values.map((value) => expect.closeTo(value, 3));

describe("glTF", () => {
  test("the report has the clips, and the rest pose as its joints place it", async () => {
    const writer = arm();
    const [shoulder] = writer.document.getRoot().listNodes();
    shoulder.setRotation(turn(-90)).setScale([2, 2, 2]);
    const { clips, bounds, area } = await summaryOf("a.glb", await writer.write());
    expect(clips).toEqual([
      { name: "left", seconds: 1 },
      { name: "right", seconds: 2 },
    ]);
    expect([...bounds.min, ...bounds.max, area]).toEqual(near([0, -0.3, 0, 4, 0.3, 0, 2.4]));
  });

  test("instances and default morph weights count in the rest pose", async () => {
    const { mesh, node, extension, accessor, write } = modelWriter();
    const instances = extension("EXT_mesh_gpu_instancing").createInstancedMesh();
    instances.setAttribute("TRANSLATION", accessor(3, [0, 0, 0, 3, 0, 0, 6, 0, 0]));
    const tall = mesh({ ...SQUARE, targets: [{ POSITION: [0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0] }] }).setWeights([0.5]);
    node({ mesh: tall, translation: [0, 0, 1] }).setExtension("EXT_mesh_gpu_instancing", instances);
    const { bounds, area } = await summaryOf("a.glb", await write());
    expect([...bounds.min, ...bounds.max, area]).toEqual(near([-0.5, -0.5, 1, 6.5, 1.5, 1, 6]));
  });

  test("parts that share a material are one primitive, unless they are blended", async () => {
    const { mesh, node, material, write } = modelWriter();
    const [paint, glass] = [mesh(SQUARE, material()), mesh(SQUARE, material({ alphaMode: "BLEND" }))];
    for (const each of [paint, glass, paint, glass]) node({ mesh: each });
    const { primitives } = (await dataOf("a.glb", await write())).model;
    expect(primitives.map(({ material, first, count }) => [material.alphaMode, first, count])).toEqual([
      ["opaque", 0, 12],
      ["blend", 12, 6],
      ["blend", 18, 6],
    ]);
  });

  test.each([
    ["KHR_draco_mesh_compression", async () => ({ "draco3d.encoder": await draco.createEncoderModule() })],
    ["EXT_meshopt_compression", async () => (await MeshoptEncoder.ready, { "meshopt.encoder": MeshoptEncoder })],
  ])("%s is unpacked", async (name, encoder) => {
    const writer = arm();
    writer.extension(name).setRequired(true);
    const { area, bounds, clips, assumptions } = await summaryOf("a.glb", await writer.write(await encoder()));
    expect([area, bounds.max[1], clips.length, assumptions.length]).toEqual(near([0.6, 2, 2, 0]));
  });

  test("quantized positions are scaled, and a WebP texture is read", async () => {
    const { mesh, node, material, extension, document, write } = modelWriter();
    for (const name of ["KHR_mesh_quantization", "EXT_texture_webp"]) extension(name).setRequired(true);
    const image = Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64");
    const baseColorTexture = document.createTexture().setMimeType("image/webp").setImage(image);
    const square = mesh(SQUARE, material({ baseColorTexture }));
    const positions = square.listPrimitives()[0].getAttribute("POSITION");
    positions.setArray(Int16Array.from(SQUARE.POSITION, (at) => at * 2 * 32767)).setNormalized(true);
    node({ mesh: square });
    const data = await dataOf("a.glb", await write());
    expect([...data.positions]).toEqual(near(SQUARE.POSITION.map((at) => 2 * at)));
    expect(data.model.primitives[0].material.maps.color.pixels.width).toBe(1);
  });

  test("an extension that we lack is named, and refused if it is required", async () => {
    const { mesh, node, extension, write } = modelWriter();
    node({ mesh: mesh(SQUARE) });
    const sheen = extension("KHR_materials_sheen");
    expect(notesOf(await open("a.glb", await write()))).toBe("Extensions that are ignored: KHR_materials_sheen.");
    sheen.setRequired(true);
    await expect(open("a.glb", await write())).rejects.toThrow("a.glb: it requires KHR_materials_sheen");
  });

  test("a vertex bound to a joint that does not exist is refused", async () => {
    const writer = arm();
    const [primitive] = writer.document.getRoot().listMeshes()[0].listPrimitives();
    primitive.getAttribute("JOINTS_0").setElement(0, [7, 0, 0, 0]);
    await expect(open("a.glb", await writer.write())).rejects.toThrow("follows a joint that does not exist");
  });

  test("the shipped walker stands on the origin, with a game's clips in one material", async () => {
    const reading = await open("walker.glb", readFileSync("assets/models/walker.glb"));
    const { clips, bounds } = report("walker.glb", reading);
    expect(clips.map(({ name }) => name)).toEqual(["idle", "walk", "run", "jump", "throw", "push"]);
    expect([bounds.min[1], reading.data.model.primitives.length]).toEqual(near([0, 1]));
  });
});

describe("STL", () => {
  const corners = [0, 0, 0, 2, 0, 0, 0, 3, 0];
  const text =
    "solid a\n facet normal 0 0 0\n outer loop\n vertex 0 0 0\n vertex 2e0 0 0\n vertex 0 3 0\n endloop\n endfacet\nendsolid a\n";
  const binary = (header, faces = 1) =>
    concat([
      utf8(header.padEnd(80)),
      bytesOf(Uint32Array.of(faces)),
      bytesOf(Float32Array.of(0, 0, 1, ...corners)),
      new Uint8Array(2),
    ]);

  test.each([
    ["text", "a.stl", text],
    [
      "text in capitals, with a byte order mark and CRLF",
      "a.STL",
      `\uFEFF${text.toUpperCase().replaceAll("\n", "\r\n")}`,
    ],
    ["text under another name", "a.txt", text],
    ["binary under another name", "a.dat", binary("")],
    ["binary that begins as text does, and is padded", "a.stl", concat([binary("solid part"), new Uint8Array(6)])],
  ])("reads %s", async (_, name, content) => {
    expect([...(await dataOf(name, content)).positions]).toEqual(corners);
  });

  test.each([
    [text.slice(0, -12), "the file is cut off"],
    [binary("", 4e9), "the file ends after 1 of 4,000,000,000 faces"],
    [text.replace("2e0", "two"), "a vertex is not a number|a facet is damaged"],
    ["solid a\nendsolid a\n", "the mesh has no faces"],
  ])("refuses bad file %#", async (content, message) => {
    await expect(open("a.stl", content)).rejects.toThrow(new RegExp(message));
  });
});

describe("PLY", () => {
  // A concave pentagon, in map coordinates.
  const points = [
    [0, 0],
    [2, 0],
    [2, 2],
    [1, 1],
    [0, 2],
  ].map(([x, y]) => [500_000.25 + x, y, 0]);
  const header = (format, faces = 1) =>
    [
      `ply\nformat ${format} 1.0\ncomment by a scanner\nobj_info é\nelement vertex 5`,
      ..."xyz".split("").map((axis) => `property double ${axis}`),
      ...["red", "green", "blue", "quality"].map((name) => `property uchar ${name}`),
      `element face ${faces}\nproperty list uint8 uchar vertex_indices\nend_header\n`,
    ].join("\n");
  const rows = points.map((point) => `${point.join(" ")} 255 51 0 9\n`).join("");
  const text = `${header("ascii")}${rows}5 0 1 2 3 4\n`;
  const binary = (start, isBig) =>
    concat([
      utf8(start),
      ...points.flatMap((point) => [
        ...point.map((at) => (isBig ? bytesOf(Float64Array.of(at)).reverse() : bytesOf(Float64Array.of(at)))),
        Uint8Array.of(255, 51, 0, 9),
      ]),
      Uint8Array.of(5, 0, 1, 2, 3, 4),
    ]);

  test.each([
    ["text", text],
    ["little-endian, with CRLF", binary(header("binary_little_endian").replaceAll("\n", "\r\n"), false)],
    ["big-endian", binary(header("binary_big_endian"), true)],
  ])("reads polygons, colours and exact places from %s", async (_, content) => {
    const reading = await open("a.ply", content);
    expect(report("a.ply", reading)).toMatchObject({ triangles: 3, area: 3, bounds: { max: [500_002.25, 2, 0] } });
    expect([...reading.data.colors.subarray(16)]).toEqual([255, 51, 0, 255]);
    expect(notesOf(reading)).toContain("Properties that are ignored: vertex quality.");
  });

  test("one with no faces is a point cloud", async () => {
    expect(notesOf(await open("a.ply", header("ascii", 0) + rows))).toContain("drawn as points");
  });

  test.each([
    [text.slice(0, -5), "the file is cut off"],
    [binary(header("binary_big_endian"), true).subarray(0, -2), "the file is cut off"],
    [text.replace("3 4\n", "3 5\n"), "vertex 5 does not exist: the last is 4"],
    [text.replace("vertex 5", "vertex 40000000"), "the file ends before its 40,000,000 vertices"],
    [text.replace("double y", "real y"), 'line 7: "real" is not a PLY type'],
  ])("refuses bad file %#", async (content, message) => {
    await expect(open("a.ply", content)).rejects.toThrow(message);
  });
});
