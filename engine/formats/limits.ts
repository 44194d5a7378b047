// The stated limits. Readers check a header against them before they allocate.

export const limits = {
  /** Samples in a heightfield, or pixels in a picture: 16,384 square with room for a border. */
  samples: 300_000_000,
  vertices: 50_000_000,
  triangles: 50_000_000,
  /** Corners of one polygon. Triangulating takes more than linear time. */
  faceCorners: 20_000,
  routePoints: 2_000_000,
  /** Copies that one glTF node makes of its mesh. */
  modelInstances: 1_000_000,
  /** Vertices times their morph targets, over a whole model. */
  morphDeltas: 8_000_000,
  /** Of a file, and of everything unpacked from a zip. */
  bytes: 2_000_000_000,
  zipEntries: 10_000,
};

const names: Record<keyof typeof limits, string> = {
  samples: "samples",
  vertices: "vertices",
  triangles: "triangles",
  faceCorners: "corners in one face",
  routePoints: "points",
  modelInstances: "instances of one mesh",
  morphDeltas: "morphed vertices times targets",
  bytes: "bytes",
  zipEntries: "files in one zip",
};

/** Writes 1234567 as 1,234,567. The first use of Intl costs more than reading a small file. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export function checkLimit(limit: keyof typeof limits, count: number, claim?: string): void {
  if (count > limits[limit])
    throw new Error(`${claim ?? grouped(count)} ${names[limit]} is over the limit of ${grouped(limits[limit])}`);
}

export function checkGridSize(width: number, height: number): void {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new Error(`${width} x ${height} is not a possible size`);
  }
  checkLimit("samples", width * height, `${grouped(width)} x ${grouped(height)}`);
}
