// Checks the array lengths and indices of data passed in memory. File readers check their own output.

import type { DataByRole, Role } from "../formats/types.ts";

export function validateData(source: string, data?: DataByRole[Role]): void {
  function checkLength(what: string, array: ArrayLike<number> | undefined, length: number): void {
    if (array && array.length !== length) throw new Error(`${source} needs ${length} ${what}, not ${array.length}`);
  }
  if (data?.kind === "pixels") checkLength("bytes of RGBA", data.data, 4 * data.width * data.height);
  if (data?.kind === "heightfield") {
    checkLength("heights", data.heights, data.width * data.height);
    validateData(source, data.colors);
  }
  if (data?.kind !== "mesh") return;
  const vertices = Math.ceil(data.positions.length / 3);
  for (const [key, size] of Object.entries({ positions: 3, normals: 3, uvs: 2, colors: 4 }))
    checkLength(`numbers in ${key}`, data[key as "uvs"], size * vertices);
  const outOfRange = data.indices.find((index) => index >= vertices);
  if (outOfRange !== undefined) throw new Error(`${source} has ${vertices} vertices, but an index of ${outOfRange}`);
  validateData(source, data.texture);
}
