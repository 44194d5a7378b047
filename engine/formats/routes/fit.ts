// Garmin's FIT, as watches and bike computers record activities and store courses.
import FitParser from "fit-file-parser";
import type { Reading, RouteData, Source } from "../types.ts";
import { routeReading } from "./route.ts";

interface Positioned {
  position_lat?: number;
  position_long?: number;
}

const placeOf = ({ position_lat: lat = NaN, position_long: lon = NaN }: Positioned) => ({ lat, lon });

export async function read({ name, bytes }: Source): Promise<Reading<RouteData>> {
  const fit = await new FitParser({ force: false }).parseAsync(new Uint8Array(bytes).buffer).catch((cause: unknown) => {
    throw new Error(`the FIT file is cut off or damaged (${String(cause)})`, { cause });
  });
  return routeReading(name, "FIT", {
    name: fit.course?.name ?? "",
    lines: [(fit.records ?? []).map(placeOf)],
    rings: [],
    waypoints: (fit.course_points ?? []).map((point) => ({ name: point.name ?? "", ...placeOf(point) })),
  });
}
