// Each limit is lowered for its test, so that a small file can reach it.

import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { grouped, LIMITS } from "../../../engine/formats/limits.ts";
import { HALVES } from "../../bench/formats/maps.ts";
import { loadLayers } from "./layers.ts";
import { modelWriter, SQUARE } from "./model-writer.ts";
import { dataOf } from "./reading.ts";

const three = (make) => [0, 1, 2].map((i) => make(i / 100));

function instanced() {
  const { mesh, node, extension, accessor, write } = modelWriter();
  const instances = extension("EXT_mesh_gpu_instancing").createInstancedMesh();
  instances.setAttribute("TRANSLATION", accessor(3, three((x) => [x, 0, 0]).flat()));
  node({ mesh: mesh(SQUARE) }).setExtension("EXT_mesh_gpu_instancing", instances);
  return write();
}

function morphed() {
  const { mesh, node, clip, write } = modelWriter();
  const square = node({ mesh: mesh({ ...SQUARE, targets: three(() => ({ POSITION: SQUARE.NORMAL })) }) });
  clip("swell", [square, "weights", [0, 1], [0, 0, 0, 1, 1, 1]]);
  return write();
}

const gpx = () => `<gpx><trk><trkseg>${three((x) => `<trkpt lat="47" lon="${x}"/>`).join("")}</trkseg></trk></gpx>`;
const kml = () => `<kml><Placemark><LineString><coordinates>${three((x) => `${x},47`).join(" ")}</coordinates>
  </LineString></Placemark></kml>`;
const geojson = () => JSON.stringify({ type: "LineString", coordinates: three((x) => [x, 47]) });

test.each([
  ["routePoints", 3, "a.gpx", gpx],
  ["routePoints", 3, "a.kml", kml],
  ["routePoints", 3, "a.geojson", geojson],
  ["modelInstances", 3, "a.glb", instanced],
  ["vertices", 12, "a.glb", instanced],
  ["morphDeltas", 12, "a.glb", morphed],
])("with %s limited to %i, %s opens, and with one fewer it is refused", async (limit, count, name, make) => {
  const [bytes, stated] = [await make(), LIMITS[limit].max];
  onTestFinished(() => void (LIMITS[limit].max = stated));
  LIMITS[limit].max = count;
  await dataOf(name, bytes);
  LIMITS[limit].max = count - 1;
  await expect(dataOf(name, bytes)).rejects.toThrow(new RegExp(`^${name}: ${count} .* over the limit of ${count - 1}`));
});

test.each([
  ["loose", HALVES],
  ["zipped", { "tiles.zip": zipSync(HALVES) }],
])("%s tiles that are each within the limit on samples are refused when their total is over it", async (_, files) => {
  const tiles = await Promise.all(Object.entries(HALVES).map(([name, bytes]) => dataOf(name, bytes)));
  const [total, stated] = [tiles[0].heights.length + tiles[1].heights.length, LIMITS.samples.max];
  onTestFinished(() => void (LIMITS.samples.max = stated));
  LIMITS.samples.max = total;
  await loadLayers(files);
  LIMITS.samples.max = total - 1;
  await expect(loadLayers(files)).rejects.toThrow(
    `${grouped(total)} samples is over the limit of ${grouped(total - 1)}`,
  );
});
