// The link to the running level as it stands, and the files that it leaves out.

import { fileNameOf } from "../core/assets.ts";
import { property } from "../core/property.ts";
import type { Engine } from "../engine.ts";
import { savedLevel, textsIn } from "../level/save.ts";
import { correctionOf } from "./import/slots.ts";
import { foreignAddress, packLink, type Link } from "./link.ts";
import { unshippedFiles } from "./saved-file.ts";

/** `id` is the level's id or address, if whoever opens the link can fetch it. Without one, the link holds the level. */
export async function makeLink({ world, level }: Engine, id?: string): Promise<{ text: string; leftOut: string[] }> {
  const saved = savedLevel(world, level);
  const { edits, reel, played, ...own } = saved;
  const localFiles = id ? new Set(world.assets.files.keys()) : new Set(unshippedFiles(world, saved).keys());
  const filesIn = (value: unknown) => textsIn(value).filter((text) => localFiles.has(text));
  const namesIn = (value: unknown) => [...new Set(filesIn(value).map(fileNameOf))];
  if (!id && filesIn(own.entities).length > 0)
    throw new Error(
      `This level is made of your own files (${namesIn(own).join(", ")}), which cannot travel in a link.`,
    );

  // Leave out a file's corrections and the settings that show it, along with the file.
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
  return { text: await packLink(link), leftOut: namesIn([edits, reel]) };
}
