// The link to the running level as it stands, and what had to stay out of it.

import { fileNameOf } from "../../../engine/core/assets.ts";
import { property } from "../../../engine/core/property.ts";
import type { Engine } from "../../../engine/engine.ts";
import { savedLevel, textsIn } from "../../../engine/level/save.ts";
import { levelQuery, LINK_PREFIX } from "../../player/address.ts";
import { correctionOf } from "../../import/slots.ts";
import { foreignAddress, packLink, type Link } from "./link.ts";
import { unshippedFiles } from "./saving.ts";

export async function makeLink(engine: Engine): Promise<{ url: string; leftOut: string[] }> {
  const { world, level, source } = engine;
  const saved = savedLevel(world, level);
  const { edits, reel, played, ...own } = saved;
  // The command line serves a level file only while it runs.
  const id = typeof source === "string" && !/\/launch\/[^/]+\/disk\//.test(source) ? source : undefined;
  const staying = id ? new Set(world.assets.files.keys()) : new Set(unshippedFiles(world, saved).keys());
  const filesIn = (value: unknown) => textsIn(value).filter((text) => staying.has(text));
  const namesIn = (value: unknown) => [...new Set(filesIn(value).map(fileNameOf))];
  if (!id && filesIn(own.entities).length > 0)
    throw new Error(
      `This level is made of your own files (${namesIn(own).join(", ")}), which cannot travel in a link.`,
    );

  // What describes a file, or makes it show, stays with it.
  const withFile = Object.keys(edits).filter((path) => filesIn(edits[path]).length > 0);
  const slots = Object.values(level.slots).filter(({ path }) => withFile.includes(property(world, path).path));
  const dropped = [
    ...withFile.flatMap((path) => [path, correctionOf(path)?.[0]]),
    ...slots.flatMap(({ set = {} }) => Object.keys(set)),
  ];
  const portable = { ...reel, tracks: reel.tracks.filter((track) => filesIn(track).length === 0) };
  const link: Link = {
    level: id ?? own,
    edits: Object.fromEntries(Object.entries(edits).filter(([path]) => !dropped.includes(path))),
    reel: id && reel === level.reel ? undefined : portable,
    played,
  };
  const foreign = foreignAddress(link, document.baseURI);
  if (foreign) throw new Error(`A link cannot name a file on another site, such as ${foreign}.`);
  const url = new URL(`${id ? levelQuery(id) : "?opened"}${LINK_PREFIX}${await packLink(link)}`, location.href).href;
  return { url, leftOut: namesIn([edits, reel]) };
}
