// Settings that were about the files which others have replaced.

import { Credit } from "../../components/credit.ts";
import { Labels } from "../../components/labels.ts";
import { Title } from "../../components/title.ts";
import { fileNameOf } from "../../core/assets.ts";
import type { Settings } from "../../core/fields.ts";
import { property } from "../../core/property.ts";
import type { World } from "../../core/world.ts";
import { SHIPPED } from "../../level/fetch.ts";
import { withoutStraySubjects } from "../subject.ts";
import type { TargetLevel } from "./slots.ts";

type SlotFiles = Partial<Record<string, string>>;

/** The first file in each slot, unless it ships. */
export function slotFiles({ slots, now }: TargetLevel): SlotFiles {
  const first = Object.entries(slots).map(([name, { path }]) => [name, [now(path) as string | string[]].flat()[0]]);
  return Object.fromEntries(
    first.filter(([, address]) => typeof address === "string" && address && !address.startsWith(SHIPPED)),
  );
}

/** A film is about its route, or else its terrain. A first route on the same terrain is the same film. */
function isAnotherFilm(before: SlotFiles, after: SlotFiles): boolean {
  const slot = before.route ? "route" : "heights";
  return !!before[slot] && fileNameOf(before[slot]) !== fileNameOf(after[slot] ?? "");
}

/** Takes back the last film's title, and the credit of a drape that has gone. */
export function withoutStaleText(world: World, before: SlotFiles, after: SlotFiles): Settings {
  const titles = isAnotherFilm(before, after) ? world.query(Title) : [];
  const credits = before.texture === after.texture ? [] : world.query(Credit);
  const stale = [
    ...titles.flatMap((entity) => ["Title.text", "Title.subtitle"].map((path) => property(world, path, entity))),
    ...credits.map((entity) => property(world, "Credit.imagery", entity)),
  ];
  const edited = stale.filter((each) => each.read() !== each.original);
  return Object.fromEntries(edited.map(({ path, original }) => [path, original]));
}

/** A label or a subject at shares of one terrain would name the wrong spot on the next. */
export function withoutStalePlaces(world: World): Settings {
  const labels = world.query(Labels).flatMap((entity) => {
    const { places } = world.get(entity, Labels);
    const kept = places.filter(({ at }) => !Array.isArray(at));
    return kept.length < places.length ? [[`${world.nameOf(entity)}.Labels.places`, kept]] : [];
  });
  return { ...Object.fromEntries(labels), ...withoutStraySubjects(world) };
}
