// The route film in MapLibre GL JS, with tiles cut in the page. It is spared lighting, a marker and text, and its route
// is drawn whole, so that its draped textures are kept from frame to frame.

import { addProtocol, LngLat, Map as MapLibre, MercatorCoordinate, setWorkerUrl } from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import { DRAPE_SIDE, drapeOf } from "../page/drape.ts";
import { FILM, HEIGHT, WIDTH } from "../page/scenes.ts";

const TILE = 256;

/** A source whose pixels `paint(tile, at, across, down)` fills, given their fractions of the extent. */
function tileSource(name, { west, south, east, north }, paint) {
  const tiles = new Map();
  function cut(zoom, x, y) {
    const tile = new ImageData(TILE, TILE);
    const fraction = (index, pixel) => (index + (pixel + 0.5) / TILE) / 2 ** zoom;
    const clamp = (value) => Math.max(0, Math.min(0.99999, value));
    for (let row = 0; row < TILE; row++) {
      const down = clamp((north - new MercatorCoordinate(0, fraction(y, row)).toLngLat().lat) / (north - south));
      for (let column = 0; column < TILE; column++) {
        const across = clamp((360 * fraction(x, column) - 180 - west) / (east - west));
        paint(tile.data, 4 * (row * TILE + column), across, down);
      }
    }
    return tile;
  }
  addProtocol(name, async ({ url }) => {
    if (!tiles.has(url)) tiles.set(url, cut(...url.match(/\d+/g).map(Number)));
    return { data: await createImageBitmap(tiles.get(url)) };
  });
  return { tiles: [`${name}://{z}/{x}/{y}`], tileSize: TILE, bounds: [west, south, east, north] };
}

export async function film({ bytes, side, cameras, exaggeration, extent, line, antialias }) {
  setWorkerUrl(workerUrl);
  const heights = new Float32Array(bytes.buffer);
  const drape = drapeOf(heights, side);
  const terrarium = tileSource("heights", extent, (tile, at, across, down) => {
    const [x, y] = [across * (side - 1), down * (side - 1)];
    const corner = Math.floor(y) * side + Math.floor(x);
    const along = (first) => heights[first] + (heights[first + 1] - heights[first]) * (x % 1);
    const code = 256 * (32768 + along(corner) + (along(corner + side) - along(corner)) * (y % 1));
    tile.set([code >> 16, (code >> 8) & 255, code & 255, 255], at);
  });
  const imagery = tileSource("drape", extent, (tile, at, across, down) => {
    const from = 4 * (Math.floor(down * DRAPE_SIDE) * DRAPE_SIDE + Math.floor(across * DRAPE_SIDE));
    tile.set(drape.subarray(from, from + 4), at);
  });

  const container = document.body.appendChild(document.createElement("div"));
  container.style.cssText = `position: fixed; top: 0; width: ${WIDTH}px; height: ${HEIGHT}px; visibility: hidden`;
  const map = new MapLibre({
    container,
    canvasContextAttributes: { antialias },
    interactive: false,
    attributionControl: false,
    fadeDuration: 0,
    maxPitch: 180,
    centerClampedToGround: false,
    style: {
      version: 8,
      // The zooms whose pixels are nearest to those of the data.
      sources: {
        heights: { type: "raster-dem", encoding: "terrarium", maxzoom: 11, ...terrarium },
        drape: { type: "raster", maxzoom: 12, ...imagery },
        route: { type: "geojson", data: { type: "LineString", coordinates: line } },
      },
      layers: [
        { id: "drape", type: "raster", source: "drape", paint: { "raster-fade-duration": 0 } },
        { id: "route", type: "line", source: "route", paint: { "line-color": "#ff5a1f", "line-width": 5 } },
      ],
      terrain: { source: "heights", exaggeration },
      sky: {},
    },
  });
  await map.once("load");

  /** Draws only once the frame's tiles have come: until then, rendering just asks for them. */
  async function show({ eye, target, fov }) {
    const [from, to] = [eye, target].map(({ lat, lon }) => new LngLat(lon, lat));
    if (map.getVerticalFieldOfView() !== fov) map.setVerticalFieldOfView(fov);
    map.jumpTo(map.calculateCameraOptionsFromTo(from, eye.altitude, to, target.altitude));
    for (map.redraw(); !map.areTilesLoaded(); map.redraw())
      while (!map.areTilesLoaded()) await new Promise((resolve) => setTimeout(resolve, 2));
  }
  // The recording draws every frame itself.
  map.triggerRepaint = () => {};
  return {
    drawn: true,
    async record(start, frames) {
      const encoding = [];
      for (const camera of cameras.slice(start, start + frames)) {
        await show(camera);
        encoding.push(new Promise((resolve) => map.getCanvas().toBlob(resolve, "image/jpeg", FILM.quality)));
        await encoding.at(-4);
      }
      return (await Promise.all(encoding)).at(-1);
    },
  };
}
