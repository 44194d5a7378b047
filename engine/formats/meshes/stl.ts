// STL, as text or binary. Its normals are often missing or wrong, so they are left to `Mesh.creaseAngle`.
import { parseSTL } from "@amandaghassaei/stl-parser";
import { checkLimit, grouped } from "../limits.ts";
import type { MeshData, Reading, Source } from "../types.ts";

const [HEADER_BYTES, FACE_BYTES] = [84, 50];

/** Many binary files also begin with "solid", so only what follows tells them apart. */
const isText = (bytes: Uint8Array) =>
  /^\s*solid[^\0]*?\s(facet|endsolid)\b/i.test(new TextDecoder().decode(bytes.subarray(0, 1024)));

function parseText(bytes: Uint8Array) {
  const text = new TextDecoder().decode(bytes).trimStart().toLowerCase();
  if (text.lastIndexOf("endsolid") < text.lastIndexOf("facet")) throw new Error("the file is cut off");
  try {
    return parseSTL(text.padEnd(HEADER_BYTES));
  } catch (cause) {
    throw new Error(`a facet is damaged (${(cause as Error).message})`, { cause });
  }
}

function parseBinary(bytes: Uint8Array) {
  if (bytes.length < HEADER_BYTES) throw new Error("the file is cut off");
  const faces = new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true);
  const held = Math.floor((bytes.length - HEADER_BYTES) / FACE_BYTES);
  if (held < faces) throw new Error(`the file ends after ${grouped(held)} of ${grouped(faces)} faces`);
  checkLimit("vertices", 3 * faces);
  return parseSTL(new Uint8Array(bytes.subarray(0, HEADER_BYTES + faces * FACE_BYTES)).buffer);
}

export function read({ bytes }: Source): Reading<MeshData> {
  const { vertices: positions, facesColors } = isText(bytes) ? parseText(bytes) : parseBinary(bytes);
  const count = positions.length / 3;
  if (count === 0) throw new Error("the mesh has no faces");
  if (!positions.every(Number.isFinite)) throw new Error("a vertex is not a number");
  const indices = new Uint32Array(count).map((_, i) => i);
  const colors =
    facesColors &&
    new Uint8Array(4 * count).map((_, i) =>
      i % 4 === 3 ? 255 : 255 * facesColors[3 * Math.floor(i / 12) + (i % 4)] + 0.5,
    );
  return { format: "STL", data: { kind: "mesh", positions, indices, colors }, assumptions: [] };
}
