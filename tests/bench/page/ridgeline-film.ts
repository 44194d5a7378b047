// The flyover's film of the sample route over a drape. Describing it for the peer is never timed, so it looks inside.

import { vec3 } from "gl-matrix";
import { groundOf, record } from "ridgeline";
import { reelOf, showReelAt } from "../../../engine/animation/film.ts";
import { extentOf } from "../../../engine/geo/footprint.ts";
import { gridToPlace } from "../../../engine/geo/georeference.ts";
import { activeCameras, viewOf } from "../../../engine/scene/camera.ts";
import { geometryOf } from "../../../engine/scene/geometry.ts";
import { updateWorld } from "../../../engine/systems/schedule.ts";
import { routeOf } from "../../../engine/terrain/placed-route.ts";
import { DRAPE_SIDE, drapeOf } from "./drape.ts";
import { start } from "./ridgeline.ts";
import { FILM, HEIGHT, WIDTH } from "./scenes.ts";

function describe({ world }) {
  const terrain = world.find("terrain");
  const [{ site, exaggeration }, { toLattice }] = [geometryOf(world, terrain), groundOf(world, terrain)];
  const placeOf = (position) => {
    const [column, metres, row] = vec3.transformMat4([], position, toLattice);
    return { ...gridToPlace(site.raster, column, row), altitude: metres * exaggeration };
  };
  const cameras = Array.from({ length: Math.round(reelOf(world).seconds * FILM.fps) }, (_, frame) => {
    showReelAt(world, frame / FILM.fps);
    updateWorld(world, 0);
    const { eye, back, focus, spread } = viewOf(world, activeCameras(world)[0], { width: WIDTH, height: HEIGHT });
    const fov = (360 * Math.atan(spread[1])) / Math.PI;
    return { eye: placeOf(eye), target: placeOf(vec3.scaleAndAdd([], eye, back, -focus)), fov };
  });
  const [{ lat, lon }] = routeOf(world, world.find("route")).data.segments;
  return { cameras, exaggeration, extent: extentOf(site.raster), line: Array.from(lat, (y, i) => [lon[i], y]) };
}

export async function film({ canvas, bytes, side }) {
  const data = new Uint8Array(drapeOf(new Float32Array(bytes.buffer), side).buffer);
  const opened = await start(canvas, "flyover", {
    data: { drape: { kind: "pixels", width: DRAPE_SIDE, height: DRAPE_SIDE, data } },
    edits: { "route.Route.source": "ridgeline:routes/blanca-peak.gpx", "terrain.Material.texture": "drape" },
  });
  return {
    ...opened,
    describe: () => describe(opened.engine),
    async record(start, frames) {
      const jpegs = [];
      const settings = { ...FILM, width: WIDTH, height: HEIGHT, start, frames };
      await record(opened.engine, ({ bytes }) => jpegs.push(bytes), settings);
      return new Blob([jpegs.at(-1)]);
    },
  };
}
