// The draws of a mesh or a grid: its faces, then the lines that its material asks for.

import type { GridGeometry, MeshGeometry } from "../geometry/geometry.ts";
import { normalLines } from "../geometry/guides.ts";
import { INSTANCE_FLOATS } from "../scene/batch.ts";
import type { InstanceRange } from "../scene/culling.ts";
import type { Device } from "../gl/device.ts";
import { isInstanced } from "./variant.ts";
import type { Part } from "../gl/part.ts";
import { gridDrawable, linesDrawable, meshDrawable, type Primitive } from "../gl/vertex-array.ts";

const GUIDE_COLORS = { patchBorders: [0.95, 0.2, 0.3], normals: [1, 1, 1], controlNet: [1, 0.72, 0.25] } as const;

export function meshParts(
  device: Device,
  geometry: MeshGeometry | GridGeometry,
  run: InstanceRange,
  primitive: Primitive,
): Part[] {
  const { batch, count } = run;
  const { material } = batch;
  const instances = {
    data: run.instances,
    floats: isInstanced(batch) ? INSTANCE_FLOATS : 0,
    count,
    owner: run.instances === batch.instances ? batch : undefined,
  };
  const facets = material.faceted && primitive === "triangles";
  const drawableOf = (as: Primitive) =>
    geometry.kind === "grid"
      ? gridDrawable(device, geometry, as)
      : meshDrawable(device, (!facets && geometry.smoothed?.()) || geometry.mesh, as);

  const parts: Part[] = [{ drawable: drawableOf(primitive), instances }];
  if (material.wire && primitive === "triangles")
    parts.push({ drawable: drawableOf("lines"), instances, lineColor: material.wireColor });
  if (geometry.kind === "grid") return parts;
  const guides = {
    patchBorders: material.showPatchBorders && geometry.patchBorders,
    normals: material.showNormals && (() => normalLines(geometry)),
    controlNet: material.showControlNet && geometry.controlNet,
  };
  for (const name of ["patchBorders", "normals", "controlNet"] as const) {
    const build = guides[name];
    if (build)
      parts.push({
        drawable: linesDrawable(device, geometry, name, build),
        instances,
        lineColor: GUIDE_COLORS[name],
        showsThrough: name === "controlNet",
      });
  }
  return parts;
}
