// The format of a file with no binary signature: by keywords, then by its role, then by extension, then by size.
/* oxlint-disable no-control-regex -- signatures are bytes */
import { hasEntities } from "./level-json.ts";
import { sidecarOf } from "./sidecars.ts";
import { extensionOf, type Format, type SniffOptions } from "./sniff.ts";
import { adviceFor } from "./unsupported.ts";

/** Matched with comments, and an OBJ's names of objects and groups, taken out. */
const textSignatures: [RegExp, Format][] = [
  [/^[STCN4n]{0,6}OFF(?![a-zA-Z])/, "off"],
  [/^[ \t]*"?(ncols|nrows)"?[ \t,;:=]+"?\d/im, "esri"],
  [/^(mtllib\s|v[nt]?\s+[-+.\d])/, "obj"],
  [/^ply\s+(format|comment)\s/, "ply"],
  [/^solid\b[^]*?\sfacet\s/i, "stl"],
];

const routeSignatures: [RegExp, Format][] = [
  [/^(?=\s*<).*?<(gpx|kml|TrainingCenterDatabase)\b/s, "route-xml"],
  [/^(?=\s*\{).*"type"\s*:\s*"(Feature|(Feature|Geometry)Collection|(Multi)?(Point|LineString|Polygon))"/s, "geojson"],
];

const byExtension: Record<string, Format | undefined> = { off: "off", obj: "obj", gltf: "gltf" };

/** A binary STL has no signature, but its length follows from its count of faces. */
const isBinaryStl = ({ buffer, byteOffset, length }: Uint8Array) =>
  length > 84 && length === 84 + 50 * new DataView(buffer, byteOffset).getUint32(80, true);

export function sniffContent(name: string, bytes: Uint8Array, { as: role, sidecars }: SniffOptions): Format {
  if (bytes.length === 0) throw new Error("the file is empty");
  const head = String.fromCharCode(...bytes.subarray(0, 32));
  const start = new TextDecoder().decode(bytes.subarray(0, 4096));
  const advice = adviceFor(name, [head, start]);
  if (advice) throw new Error(`the file ${advice}`);
  if (head.startsWith(".FIT", 8)) return "fit";
  const route = routeSignatures.find(([signature]) => signature.test(start));
  if ((route && !hasEntities(start)) || extensionOf(name) === "geojson") return route?.[1] ?? "geojson";
  const text = start.replace(/^[ \t]*(#|(usemtl|[ogs])\b).*/gm, "").trimStart();
  const keyword = textSignatures.find(([signature]) => signature.test(text));
  if (keyword) return keyword[1];

  const extension = extensionOf(name);
  if (extension === "stl" || isBinaryStl(bytes)) return "stl";
  const isText = !/[\0-\x08\x0e-\x19]/.test(start);
  const isRaw = /^r(aw|8|16|32)$/.test(extension);
  if (/^(bil|bip|bsq|flt)$/.test(extension) || (sidecarOf({ sidecars }, "hdr") && (isRaw || !isText))) return "bil";
  if (isRaw) return "raw";
  if (isText && (text[0] === "{" || extension === "json")) {
    const isModel = extension === "gltf" || /"(asset|accessors|scenes)"\s*:/.test(text);
    return isModel && !hasEntities(text) ? "gltf" : "json";
  }
  if (
    /^(png|jpe?g|bmp|webp|tiff?|dt[012]|glb|ply|zip|kmz|fit)$/.test(extension) &&
    !(isText && /^[-+.\d]/.test(text))
  ) {
    throw new Error(`the file does not start as a .${extension} file does: it is damaged, or of another format`);
  }
  if (isText && (role === "route" || /^(gpx|kml|tcx)$/.test(extension)))
    throw new Error("the file is not GPX, KML, GeoJSON, TCX or FIT");
  if (isText) {
    if (role === "mesh") return byExtension[extension] ?? "off";
    return role === "heights" ? "numbers" : (byExtension[extension] ?? "numbers");
  }
  const side = Math.sqrt(bytes.length / 2);
  if (side === 1201 || side === 3601) return "srtm";
  if (/^(\xff\xfe[^\0]\0|\xfe\xff\0[^\0])/.test(head)) throw new Error("the file is UTF-16 text: save it as UTF-8");
  if (extension === "hgt") return "srtm";
  if (Number.isInteger(side) && side > 16 && role !== "mesh") return "raw";
  throw new Error("the file is in no known format (name it .raw if it holds bare binary heights)");
}
