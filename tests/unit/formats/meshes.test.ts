import fc from "fast-check";
import { quat, vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { describe as report } from "../../../engine/formats/report.ts";
import { png, utf8 } from "../../bench/formats/writers.ts";
import { dataOf, notesOf, open, resavings } from "./reading.ts";

const points = ["0 0 0", "1 0 0", "0 1 0", "0 0 1"];
const faces = ["3 0 2 1", "3 0 1 3", "3 0 3 2", "3 1 2 3"];
const off = (head, afterVertex = "", afterFace = "") =>
  `${[head, ...points.map((point) => point + afterVertex), ...faces.map((face) => face + afterFace)].join("\n")}\n`;
const obj = `${points.map((point) => `v ${point}\n`).join("")}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n`;

const corners = ({ positions, indices }) => Array.from(indices, (i) => positions.subarray(3 * i, 3 * i + 3).join(" "));
const tetrahedron = faces.flatMap((face) => face.split(" ").slice(1)).map((i) => points[i]);

describe.each([
  ["a.off", off("OFF\n4 4 6")],
  ["a.obj", obj],
])("%s", (name, clean) => {
  test.each(Object.entries(resavings))("reads the same with %s", async (_, resave) => {
    expect(corners(await dataOf(name, resave(clean)))).toEqual(tetrahedron);
  });
});

describe("OFF", () => {
  test.each([
    ["glued counts", off("OFF4 4 0")],
    ["counts beside the keyword", off("OFF 4 4 0")],
    ["no keyword", off("4 4 0")],
    ["no edge count", off("OFF\n4 4")],
    ["COFF", off("COFF 4 4 0", " 1 0 0 1")],
    ["NOFF", off("NOFF 4 4 0", " 0 0 1")],
    ["STOFF", off("STOFF 4 4 0", " 0.5 0.25")],
    ["4OFF", off("4OFF 4 4 0", " 1")],
    ["nOFF", off("nOFF\n3\n4 4 0")],
    ["face colours", off("OFF 4 4 0", "", " 255 0 0")],
    ["a colour index", off("OFF 4 4 0", "", " 7")],
    ["everything on one line", off("OFF 4 4 0").replaceAll("\n", " ")],
    ["a number on each line", off("OFF 4 4 0").replaceAll(" ", "\n")],
    ["a face over two lines", off("OFF 4 4 0").replace("3 0 1 3", "3 0 1\n3")],
  ])("with %s", async (_, text) => {
    expect(corners(await dataOf("a.off", text))).toEqual(tetrahedron);
  });

  test("keeps normals, colours and texture coordinates", async () => {
    const mesh = await dataOf("a.off", off("STCNOFF 4 4 0", " 0 0 1 0.2 0.4 1 0.6 0.5 0.25"));
    expect([...mesh.normals.subarray(-3), ...mesh.colors.subarray(-4), ...mesh.uvs.subarray(-2)]).toEqual([
      0, 0, 1, 51, 102, 255, 153, 0.5, 0.25,
    ]);
    expect([...(await dataOf("a.off", off("COFF 4 4 0", " 200 1 0"))).colors.subarray(0, 4)]).toEqual([200, 1, 0, 255]);
  });

  test("each face keeps its own colour", async () => {
    const { indices, colors } = await dataOf("a.off", off("OFF 4 4 0", "", " 1 0 0").replace("3 1 0 0", "3 0 0 1"));
    expect(Array.from(indices, (i) => colors[4 * i + 2])).toEqual([0, 0, 0, 255, 255, 255, 0, 0, 0, 0, 0, 0]);
  });

  test("a file with no faces is points", async () => {
    const reading = await open("a.off", `OFF 4 0 0\n${points.join("\n")}`);
    expect(report("a.off", reading)).toMatchObject({ vertices: 4, triangles: 0, area: 0 });
    expect(notesOf(reading)).toContain("drawn as points");
  });

  test.each([
    [off("OFF\n4 4 0").replace("3 0 3 2", "3 0 4 2"), "line 9: vertex 4 does not exist: the last is 3"],
    [off("OFF\n4 4 0").replace("3 0 1 3", "3 0 1"), "line 8: the face has 2 of its 3 vertices"],
    [off("OFF\n4 4 0").replace("\n1 0 0", "\n1 0"), "line 4: a vertex needs 3 numbers, but this one has 2"],
    [off("OFF\n4 4 0").replace("\n0 0 0", "\n0 0"), "line 3: a vertex needs 3 numbers, but this one has 2"],
    [off("OFF\n4 5 0"), "line 10: the file ends after 4 of 5 faces"],
    [off("OFF\n4 4 0").replace("\n1 0 0", "\n1,5 0 0"), 'line 4: "1,5" is not a number'],
    ["OFF BINARY\n\0\0\0\x04", "line 1: binary OFF is not read"],
  ])("refuses %j", async (text, message) => {
    await expect(open("a.off", text)).rejects.toThrow(`a.off: ${message}`);
  });
});

describe("concave faces", () => {
  const shapes = [
    {
      outline: [
        [0, 0],
        [2, 0],
        [2, 1],
        [1, 1],
        [1, 2],
        [0, 2],
      ],
      area: 3,
    },
    {
      outline: [
        [0, 0],
        [2, 1],
        [0, 2],
        [1, 1],
      ],
      area: 1,
    },
  ];

  test("keep their area, winding and outline in any plane, from any start", async () => {
    const angle = fc.oneof(fc.constantFrom(0, 90, 180, 270), fc.integer({ min: 0, max: 359 }));
    const property = fc.asyncProperty(
      fc.constantFrom(...shapes),
      fc.tuple(angle, angle, angle),
      fc.nat(5),
      async ({ outline, area }, angles, start) => {
        const turn = (point) => vec3.transformQuat([], point, quat.fromEuler([], ...angles));
        const vertices = outline.map(([x, y]) => turn([x, y, 5]).join(" "));
        const face = outline.map((_, i) => (i + start) % outline.length);
        const reading = await open(
          "a.off",
          `OFF ${face.length} 1 0\n${vertices.join("\n")}\n${face.length} ${face.join(" ")}`,
        );
        expect(report("a.off", reading).area).toBeCloseTo(area, 4);
        const { positions, indices, edges } = reading.data;
        for (let i = 0; i < indices.length; i += 3) {
          const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
          expect(vec3.dot(vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a)), turn([0, 0, 1]))).toBeGreaterThan(
            -1e-4,
          );
        }
        expect(edges).toHaveLength(2 * face.length);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("a shared edge is outlined once", async () => {
    const { edges } = await dataOf("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nf 1 2 3 4\nf 2 5 3");
    expect(edges).toHaveLength(12);
  });
});

describe("OBJ", () => {
  const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n";

  test("reads negative indices, continued lines, and attributes with their own indices", async () => {
    const mesh = await dataOf("a.obj", `o thing\n${triangle}vn 0 0 1\ns off\nf -3/3/1 -2/2/-1 \\\n -1/1/1\n`);
    expect([[...mesh.indices], [...mesh.uvs], [...mesh.normals]]).toEqual([
      [0, 1, 2],
      [0, 1, 1, 0, 0, 0],
      [0, 0, 1, 0, 0, 1, 0, 0, 1],
    ]);
  });

  test("reads vertex colours, and drops normals that only some faces have", async () => {
    const mesh = await dataOf("a.obj", "v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0 1\nvn 0 0 1\nf 1//1 2//1 3//1\nf 3 2 1");
    expect([...mesh.colors]).toEqual([255, 255, 255, 255, 255, 51, 0, 255, 255, 255, 255, 255]);
    expect(mesh.normals).toBeUndefined();
  });

  test("each material's colour, texture and options reach its own faces, from any of its libraries", async () => {
    const files = {
      "m/a b.mtl": utf8("newmtl red\r\nKd 1 0 0\r\nd 0.5\r\nnewmtl one\r\nmap_Kd -s 2 3 1 -o 0.5 -clamp on t\\1.png"),
      "c.mtl": utf8("newmtl two\nKd 0 0 0\nmap_Kd -imfchan r -bm 0.2 x 2.png\nmap_Ks s.png"),
      "m/t/1.png": png(2, 2, () => 10),
      "x 2.png": png(2, 2, () => 99),
    };
    const uses = ["red", "one", "two", "red"].map((name) => `usemtl ${name}\nf 1/1 2/2 3/3\n`).join("");
    const text = `mtllib m/a b.mtl c.mtl\n${triangle}${uses}`;
    const reading = await open("a.obj", text, { sibling: async (name) => files[name] });
    const { primitives } = reading.data.model;
    const [red, one, two] = primitives.map(({ material }) => material);
    expect(primitives.map(({ first, count }) => [first, count])).toEqual([
      [0, 6],
      [6, 3],
      [9, 3],
    ]);
    expect([...reading.data.indices]).toEqual([0, 1, 2, 0, 1, 2, 3, 4, 5, 6, 7, 8]);
    expect(red).toMatchObject({ color: [1, 0, 0, 0.5], alphaMode: "blend" });
    expect(one.maps.color).toMatchObject({ transform: [2, 0, 0.5, 0, 3, 0], wrap: ["clamp", "clamp"] });
    expect([one, two].map(({ maps }) => maps.color.pixels.data[0])).toEqual([10, 99]);
    expect(two.color).toEqual([1, 1, 1, 1]);
    expect(notesOf(reading)).toBe("Maps that are ignored: map_Ks.");
  });

  test("rows of decorative comments cost nothing to recognise", async () => {
    await expect(open("a.obj", `o a\n${"# # # # # # # # \n".repeat(200)}l 1 2`)).rejects.toThrow(
      "the mesh has no vertices",
    );
  });

  test("a missing material file is only noted", async () => {
    expect(notesOf(await open("a.obj", `mtllib a.mtl\nusemtl x\n${obj}`))).toBe(
      "Materials are left out: a.mtl was not given with it.",
    );
  });

  test.each([
    ["f 1 2 4", "line 7: vertex 4 does not exist: the last is 3"],
    ["f 1/1 2/2 3/9", "line 7: texture coordinate 9 does not exist"],
    ["f 0 1 2", 'line 7: "0" is not an index'],
    ["f 1 2 -4", 'line 7: "-4" is not an index'],
    ["f 1 2", "line 7: a face needs 3 vertices, but this one has 2"],
    ["v 1 2", "line 7: a vertex needs 3 numbers, but this one has 2"],
  ])("refuses %j", async (line, message) => {
    await expect(open("a.obj", `${triangle}${line}\n`)).rejects.toThrow(`a.obj: ${message}`);
  });
});
