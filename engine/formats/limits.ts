// The stated limits. Readers check a header against them before they allocate.

export const LIMITS = {
  /** Samples in a heightfield, or pixels in a picture: 16,384 square with room for a border. */
  samples: { max: 300_000_000, noun: "samples" },
  vertices: { max: 50_000_000, noun: "vertices" },
  triangles: { max: 50_000_000, noun: "triangles" },
  /** Triangulating takes more than linear time. */
  faceCorners: { max: 20_000, noun: "corners in one face" },
  routePoints: { max: 2_000_000, noun: "points" },
  modelInstances: { max: 1_000_000, noun: "instances of one mesh" },
  /** Over a whole model. */
  morphDeltas: { max: 8_000_000, noun: "morphed vertices times targets" },
  /** Of a file, and of everything unpacked from a zip. */
  bytes: { max: 2_000_000_000, noun: "bytes" },
  zipEntries: { max: 10_000, noun: "files in one zip" },
};

/** Writes 1234567 as 1,234,567. The first use of Intl costs more than reading a small file. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export function checkLimit(limit: keyof typeof LIMITS, count: number, claim?: string): void {
  const { max, noun } = LIMITS[limit];
  if (count > max) throw new Error(`${claim ?? grouped(count)} ${noun} is over the limit of ${grouped(max)}`);
}

export function checkGridSize(width: number, height: number): void {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new Error(`${width} x ${height} is not a possible size`);
  }
  checkLimit("samples", width * height, `${grouped(width)} x ${grouped(height)}`);
}
