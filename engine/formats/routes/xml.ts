// GPX, KML and TCX. Neither Node nor a worker has a DOMParser, so a library's is used everywhere.
import { gpx, kml, tcx } from "@tmcw/togeojson";
import { DOMParser, type Document, type Element } from "@xmldom/xmldom";
import type { FeatureCollection } from "geojson";
import type { Reading, RouteData, Source } from "../types.ts";
import { partsOf } from "./geojson.ts";
import { routeReading, type RouteParts } from "./route.ts";

function parse(bytes: Uint8Array): Document {
  const text = new TextDecoder().decode(bytes).trim();
  const comma = /(?:\s(?:lat|lon)=["']|Degrees>)\s*(-?\d+,\d+)/.exec(text)?.[1];
  if (comma) throw new Error(`the position ${comma} has a decimal comma, where the format needs a point`);
  // Exporters often use a prefix that they never declare. Only extensions have one, so any namespace will do.
  const prefixes = new Set(Array.from(text.matchAll(/[<\s](\w+):\w+[\s=>/]/g), ([, prefix]) => prefix));
  const xmlns = Object.fromEntries([...prefixes].filter((each) => !each.startsWith("xml")).map((each) => [each, each]));
  try {
    return new DOMParser({ locator: false, xmlns, onError: () => {} }).parseFromString(text, "text/xml");
  } catch (cause) {
    throw new Error(`the XML is cut off or damaged (${(cause as Error).message.slice(0, 120)})`, { cause });
  }
}

const textIn = (parent: Element | undefined, tag: string) =>
  parent?.getElementsByTagName(tag)[0]?.textContent?.trim() ?? "";

function gpxParts(document: Document): RouteParts {
  const collection = gpx(document);
  // Beside a track, a <rte> is the same way again, by its turns alone.
  const hasTrack = collection.features.some(({ properties }) => properties?._gpxType === "trk");
  const features = collection.features.filter(({ properties }) => !hasTrack || properties?._gpxType !== "rte");
  return partsOf({ ...collection, features });
}

function kmlParts(document: Document): RouteParts {
  const collection = kml(document, { skipNullGeometry: true }) as FeatureCollection;
  const features = collection.features.filter(({ properties }) => properties?.["@geometry-type"] !== "groundoverlay");
  return partsOf({ ...collection, features });
}

function tcxParts(document: Document): RouteParts {
  const parts = partsOf(tcx(document));
  const waypoints = Array.from(document.getElementsByTagName("CoursePoint"), (point) => ({
    name: textIn(point, "Name"),
    lat: parseFloat(textIn(point, "LatitudeDegrees")),
    lon: parseFloat(textIn(point, "LongitudeDegrees")),
  }));
  // Laps are not gaps: each begins where the last one ended.
  const name = textIn(document.getElementsByTagName("Course")[0], "Name");
  return { name, lines: [parts.lines.flat()], rings: [], waypoints };
}

export function read({ name, bytes }: Source): Reading<RouteData> {
  const document = parse(bytes);
  const root = document.documentElement?.localName;
  if (root === "gpx") return routeReading(name, "GPX", gpxParts(document));
  if (root === "TrainingCenterDatabase") return routeReading(name, "TCX", tcxParts(document));
  return routeReading(name, "KML", kmlParts(document));
}
