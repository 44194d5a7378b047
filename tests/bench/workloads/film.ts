// The default route film over a draped elevation tile, to JPEG frames, against MapLibre GL JS with the same camera.

import { saveInput } from "../harness/builds.ts";
import { interleave, ratioOf } from "../harness/measure.ts";
import { OURS, savePicture } from "../harness/pictures.ts";
import { sangreDeCristo } from "../harness/terrain.ts";

export async function film(stage) {
  const { width: side, heights } = await sangreDeCristo();
  const terrain = { side, inputs: { bytes: saveInput("sangre-de-cristo", heights) } };
  const ours = await stage.openSide("ridgeline-film/film", terrain);
  const scene = await ours.call("describe");
  const maplibre = (antialias) => ["maplibre/film", { ...terrain, ...scene, antialias }];
  const peers = await stage.openSides({ MapLibre: maplibre(false), "MapLibre, multisampled": maplibre(true) });

  const [turns, frames] = [stage.rounds(3), stage.quick ? 2 : 12];
  const rows = await interleave({ [OURS]: ours, ...peers }, turns, async (opened, turn, name) => {
    const start = Math.floor(((turn + 0.5) * (scene.cameras.length - frames)) / turns);
    // Loading the stretch's tiles is not timed.
    for (const frame of [start + frames - 1, start - 1]) await opened.call("record", frame, 1);
    const ms = await opened.time("record", start, frames);
    if (turn === 0) savePicture("film", name, await opened.picture("recorded"));
    return ms / frames;
  });
  return { what: `a JPEG frame of a draped route film, in runs of ${frames}`, ...ratioOf(rows), target: 2, rows };
}
