// Files that are recognised but not read, each with what to do instead. FILE stands for the file's name.
/* oxlint-disable no-control-regex -- signatures are bytes */

const gdal = (what: string, option = "") => `is ${what}: convert it with gdal_translate ${option}FILE out.tif`;
/** Without it, a file of several grids is refused. */
const SUBDATASETS = "-sds ";
const notData = "not heights, a picture or a mesh";

const SOUND_SIGNATURE = /^(RIFF.{4}WAVE|ID3[\x02-\x04]|OggS|fLaC|.{4}ftypM4A)/s;

/** A bare MP3 stream, and an M4A with MP4's brand, have no signature of their own. */
export const isSound = (name: string, bytes: Uint8Array): boolean =>
  SOUND_SIGNATURE.test(String.fromCharCode(...bytes.subarray(0, 12))) ||
  /\.(mp3|wav|og[ag]|opus|flac|m4a|aac)$/i.test(name);

const ADVICE: [signature: RegExp, advice: string][] = [
  [/^\s*<(!doctype html|html|head|body)/i, "is a web page, perhaps saved in place of the download"],
  [/^version https:\/\/git-lfs/, "is a Git LFS pointer: fetch the file with git lfs pull"],
  [/^(GIF8[79]a|.{4}ftyp(avif|hei[cx]))/s, "is a GIF, AVIF or HEIC picture: save it as PNG or JPEG"],
  [/^Kaydara FBX/, "is an FBX model: save it as glTF"],
  [/^\x1f\x8b\x08/, "is compressed with gzip: unpack it with gunzip FILE"],
  [/^(CDF[\x01\x02\x05]|\x89HDF|\x0e\x03\x13\x01)/, gdal("NetCDF or HDF", SUBDATASETS)],
  [/^\s*(<\?xml.*?>\s*)?<VRTDataset/s, gdal("a GDAL virtual raster")],
  [/^[^\n]{144}( {5}\d){2}[^\n]*\d[DE][-+]\d\d/, gdal("a USGS DEM")],
  [/^DS(AA\s|BB|RB)/, gdal("a Surfer grid")],
  // GDAL writes its rows from the north, with coordinates that say from the south.
  [/^TERRAGEN/, `${gdal("a Terragen terrain")} and open that with the correction firstRow=north`],
  [/^EHFA_HEADER/, gdal("an ERDAS image")],
  [/^\0\0\0\fjP {2}/, gdal("JPEG 2000")],
  [/^SQLite format 3/, gdal("a GeoPackage or MBTiles database", SUBDATASETS)],
  [/^v\/1\x01/, "is OpenEXR: convert it with oiiotool FILE --ch 0 -d float -o out.tif"],
  [/^PMTiles/, "is a PMTiles archive: take a tile from it with pmtiles tile FILE Z X Y > tile.png"],
  [
    /^LASF/,
    "is a LAS point cloud: make a grid of it with pdal translate FILE out.tif --writers.gdal.resolution=1 --writers.gdal.output_type=min",
  ],
  [SOUND_SIGNATURE, `is a sound, ${notData}`],
];

/** `starts` are the file's first bytes, decoded in each way that a signature may need. */
export function adviceFor(name: string, starts: string[]): string | undefined {
  const advice = ADVICE.find(([signature]) => starts.some((start) => signature.test(start)))?.[1];
  return advice?.replace("FILE", () => (/^[\w./][\w./-]*$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`));
}
