// Chooses what a film without a route is about.

import { Flight } from "../components/flight.ts";
import type { ValuesOf } from "../core/component.ts";
import type { Settings } from "../core/fields.ts";
import type { World } from "../core/world.ts";
import { followedRoute } from "../flight/length.ts";
import { extentOf } from "../geo/footprint.ts";
import { isPlaced } from "../geo/georeference.ts";
import { formatExtent, formatPlace } from "../geo/place.ts";
import { heightfieldOf, latticePoint } from "../terrain/places.ts";

export class SubjectOffTerrain extends Error {}

/** Whether the level plans a flight, and has no route to follow. */
export const takesSubject = (world: World): boolean =>
  world.query(Flight).some((camera) => !followedRoute(world, camera));

/** Throws if the flight could not film it. Null leaves the choice to the flight. */
export function subjectSettings(world: World, subject: ValuesOf<typeof Flight>["subject"]): Settings {
  const [camera] = world.query(Flight);
  if (camera === undefined) throw new Error("This level plans no flight, so it takes no subject.");
  if (subject && !takesSubject(world)) throw new Error("The film follows its route, so it takes no subject.");
  const terrain = world.entity(world.get(camera, Flight).terrain);
  if (subject && "lat" in subject && !latticePoint(world, terrain, subject)) {
    const field = heightfieldOf(world, terrain);
    const reason = field && isPlaced(field) ? `covers ${formatExtent(extentOf(field))}` : "has no coordinates";
    throw new SubjectOffTerrain(`The subject at ${formatPlace(subject, 3)} is not on the terrain, which ${reason}.`);
  }
  return { [`${world.nameOf(camera)}.Flight.subject`]: subject };
}

/** The settings that clear each subject which is not on its terrain, or cannot be known to be. */
export function withoutStraySubjects(world: World): Settings {
  const stray = world.query(Flight).filter((camera) => {
    const { subject, terrain } = world.get(camera, Flight);
    return subject && !("lat" in subject && latticePoint(world, world.entity(terrain), subject));
  });
  return Object.fromEntries(stray.map((camera) => [`${world.nameOf(camera)}.Flight.subject`, null]));
}
