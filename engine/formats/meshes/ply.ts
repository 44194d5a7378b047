// PLY meshes and point clouds, as text or binary of either byte order, with normals, colours and texture coordinates.
import { checkLimit, grouped } from "../limits.ts";
import { quoted, Scanner } from "../text/scanner.ts";
import { integers } from "../typed-list.ts";
import type { Assumption, MeshData, Reading, Source } from "../types.ts";
import { recentre } from "./recentre.ts";
import { triangulate } from "./triangulate.ts";

const TYPES = {
  Int8: "char",
  Uint8: "uchar",
  Int16: "short",
  Uint16: "ushort",
  Int32: "int",
  Uint32: "uint",
  Float32: "float",
  Float64: "double",
} as const;
type Type = keyof typeof TYPES;

interface Element {
  name: string;
  count: number;
  /** A list has a type for its length too. */
  properties: { name: string; type: Type; lengthType?: Type }[];
}

/** The vertex properties that make each attribute. */
const ATTRIBUTES = {
  positions: [/^x$/, /^y$/, /^z$/],
  normals: [/^nx$/, /^ny$/, /^nz$/],
  uvs: [/^(texture_)?[su]$/, /^(texture_)?[tv]$/],
  colors: [/^(diffuse_)?r(ed)?$/, /^(diffuse_)?g(reen)?$/, /^(diffuse_)?b(lue)?$/],
};

function readHeader(text: Scanner) {
  const elements: Element[] = [];
  let format = "";
  const typeOf = (word = "") => {
    const type = (Object.keys(TYPES) as Type[]).find((each) => [TYPES[each], each.toLowerCase()].includes(word));
    if (!type) throw text.error(`${quoted(word)} is not a PLY type`);
    return type;
  };
  for (; text.hasToken(); text.skipLine()) {
    const [keyword, first, ...rest] = text.restOfLine().split(/\s+/);
    if (keyword === "format") format = first;
    else if (keyword === "element") {
      if (!/^\d+$/.test(rest[0])) throw text.error(`${quoted(first ?? "")} needs a count`);
      elements.push({ name: first, count: Number(rest[0]), properties: [] });
    } else if (keyword === "property" && first === "list")
      elements.at(-1)?.properties.push({ name: rest[2], type: typeOf(rest[1]), lengthType: typeOf(rest[0]) });
    else if (keyword === "property") elements.at(-1)?.properties.push({ name: rest[0], type: typeOf(first) });
    else if (keyword === "end_header") {
      text.at += text.peek() === 13 && text.peek(text.at + 1) === 10 ? 2 : 1;
      if (!/^(ascii|binary_(little|big)_endian)$/.test(format))
        throw new Error(`${quoted(format ?? "")} is not a PLY format`);
      return { format, elements: elements.filter(({ properties }) => properties.length > 0) };
    }
  }
  throw new Error("the file is cut off");
}

/** Gives the function that reads the body's next number. */
function numberReader(text: Scanner, format: string): (type: Type) => number {
  const { bytes } = text;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = format === "binary_little_endian";
  const sizes = { Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, Float32: 4, Float64: 8 };
  const getters = Object.fromEntries(Object.keys(TYPES).map((type) => [type, view[`get${type as Type}`].bind(view)]));
  if (format === "ascii") {
    return () => {
      if (!text.hasToken()) throw text.error("the file is cut off");
      return text.number();
    };
  }
  return (type) => {
    if ((text.at += sizes[type]) > bytes.length) throw new Error("the file is cut off");
    return getters[type](text.at - sizes[type], littleEndian);
  };
}

export function read({ bytes, onProgress }: Source): Reading<MeshData> {
  const text = new Scanner(bytes, onProgress);
  const { format, elements } = readHeader(text);
  const vertex = elements.find(({ name }) => name === "vertex");
  const columnsOf = (patterns: RegExp[]) => {
    const columns = patterns.map((pattern) =>
      vertex?.properties.find(({ name, lengthType }) => !lengthType && pattern.test(name)),
    );
    return columns.every((column) => column !== undefined) ? columns : undefined;
  };
  if (!vertex?.count || !columnsOf(ATTRIBUTES.positions)) throw new Error("the mesh has no vertices");
  checkLimit("vertices", vertex.count);
  if (vertex.count * vertex.properties.length > bytes.length)
    throw new Error(`the file ends before its ${grouped(vertex.count)} vertices`);

  const targets = new Map<object, { into: Float64Array; size: number; axis: number }>();
  const [exact, normals, uvs, colors] = Object.values(ATTRIBUTES).map((patterns) => {
    const columns = columnsOf(patterns);
    const into = columns && new Float64Array(vertex.count * columns.length);
    columns?.forEach((column, axis) => targets.set(column, { into: into!, size: columns.length, axis }));
    return into;
  });

  const next = numberReader(text, format);
  const [corners, sizes] = [integers(), integers()];
  const ignored = new Set<string>();
  for (const { name, count, properties } of elements) {
    const columns = properties.map((property) => {
      const isCorners = name === "face" && /^vertex_ind(ex|ices)$/.test(property.name);
      if (!isCorners && !targets.has(property)) ignored.add(`${name} ${property.name}`);
      return { ...property, target: targets.get(property), isCorners };
    });
    for (let row = 0; row < count; row++) {
      for (const { type, lengthType, target, isCorners } of columns) {
        const length = lengthType ? next(lengthType) : 1;
        if (isCorners) {
          checkLimit("faceCorners", length);
          sizes.push(Math.max(0, Math.ceil(length)));
        }
        for (let k = 0; k < length; k++) {
          const value = next(type);
          if (target) target.into[row * target.size + target.axis] = value;
          else if (!isCorners) continue;
          else if (value >= 0 && value < vertex.count) corners.push(value);
          else throw new Error(`vertex ${value} does not exist: the last is ${vertex.count - 1}`);
        }
      }
    }
  }
  if (!exact!.every((value) => Math.abs(value) < 3e38)) throw new Error("a vertex is not a number");

  const assumptions: Assumption[] = [];
  if (ignored.size > 0)
    assumptions.push({ text: `Properties that are ignored: ${[...ignored].join(", ")}.`, used: {} });
  const { positions, origin } = recentre(exact!, assumptions);
  const colorType = columnsOf(ATTRIBUTES.colors)?.[0].type ?? "";
  const toByte = colorType.startsWith("Float") ? 255 : colorType === "Uint16" ? 1 / 257 : 1;
  const data: MeshData = {
    kind: "mesh",
    positions,
    origin,
    normals: normals?.some(Boolean) ? new Float32Array(normals) : undefined,
    uvs: uvs && new Float32Array(uvs),
    colors:
      colors &&
      new Uint8Array(4 * vertex.count).map((_, i) =>
        i % 4 === 3 ? 255 : Math.min(255, colors[i - (i >> 2)] * toByte + 0.5),
      ),
    ...triangulate(positions, corners.toArray(), sizes.toArray()),
  };
  return { format: "PLY", data, assumptions };
}
