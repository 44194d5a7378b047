// Tells by name which files of a downloaded zip or a GIS folder hold data.
import { findSidecars } from "./sidecars.ts";
import { extensionOf } from "./sniff.ts";

export const EXTENSIONS = {
  pictures: "png jpg jpeg bmp webp".split(" "),
  heights: "hgt tif tiff asc bil bip bsq flt dt0 dt1 dt2 r16 r32 r8 raw".split(" "),
  meshes: "glb gltf obj off stl ply".split(" "),
  routes: "gpx kml kmz geojson tcx fit".split(" "),
  text: "xyz csv tsv txt".split(" "),
};

/** Previews, and the quality masks and derived layers that come with elevation products. */
const AUXILIARY =
  /(thumb(nail)?|preview|browse|quicklook|[-_.](ql|num|msk|stk|qa|wbm|edm|flm|hem|err|slope|aspect))\.\w+$/i;

/** Those of `names` that can hold heights in a binary or ESRI format. A TIFF may prove to be a picture. */
export function elevationFiles(names: readonly string[]): string[] {
  const headers = names.filter((name) => extensionOf(name) === "hdr");
  const hasHeader = (name: string) =>
    /^(dat|img|bin|dem|envi|)$/.test(extensionOf(name)) && findSidecars(name, headers).length > 0;
  return withoutAuxiliary(names.filter((name) => EXTENSIONS.heights.includes(extensionOf(name)) || hasHeader(name)));
}

function withoutAuxiliary(names: string[]): string[] {
  const main = names.filter((name) => !AUXILIARY.test(name));
  return main.length > 0 ? main : names;
}

/** KML and GeoJSON are left out: in a download they give the footprint of its data. */
const TRACKS = ["gpx", "tcx", "fit"];

/** Elevation files, pictures, tracks and zips, with text grids only where there is no elevation file. */
export function dataFiles(names: readonly string[]): string[] {
  const elevation = elevationFiles(names);
  const others = [...EXTENSIONS.pictures, "zip", ...TRACKS, ...(elevation.length > 0 ? [] : EXTENSIONS.text)];
  return withoutAuxiliary([...elevation, ...names.filter((name) => others.includes(extensionOf(name)))]);
}
