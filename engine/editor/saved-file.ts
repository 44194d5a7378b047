// The running level as one file that opens anywhere: JSON, or a zip that also holds the files that do not ship.

import { fileNameOf, type Assets } from "../core/assets.ts";
import type { Settings } from "../core/fields.ts";
import type { World } from "../core/world.ts";
import type { Engine } from "../engine.ts";
import { decode } from "../formats/decode.ts";
import { sidecarAddress } from "../formats/sidecars.ts";
import type { Role } from "../formats/types.ts";
import { templateValues } from "../level/prefab.ts";
import { checkReferences, filesInUse, levelReferences } from "../level/references.ts";
import { savedLevel, textsIn } from "../level/save.ts";
import type { Level } from "../level/schema.ts";

/** The addresses in the file fields of the world's entities and templates, and of any `descriptions` of entities. */
export function namedFiles(world: World, descriptions: readonly unknown[] = []): Set<string> {
  const named = [...world.components.values()].flatMap((type) => {
    const keys = Object.keys(type.fields).filter((key) => type.fields[key].kind === "file");
    if (keys.length === 0) return [];
    const described = descriptions.map((entity) => (entity as Record<string, Settings>)[type.name] ?? {});
    const all = [
      ...world.query(type).map((entity) => world.get(entity, type)),
      ...templateValues(world, type),
      ...described,
    ];
    return keys.flatMap((key) => all.flatMap((values) => values[key] as string | string[]));
  });
  return new Set(named.filter(Boolean));
}

/** The level's files that do not ship with Ridgeline: the user's own, and those beside the level. With their roles. */
export function unshippedFiles(world: World, level: Level): Map<string, Role | undefined> {
  // A file that an edit has replaced is still in the level's own text.
  const inFields = namedFiles(world, [...level.entities, ...Object.values(level.templates)]);
  const requests = [...filesInUse(world), ...checkReferences(world, levelReferences(level))];
  const roles = new Map(requests.flatMap(({ source, more = [], as }) => [source, ...more].map((each) => [each, as])));
  const isRelative = (text: string) => text !== "" && !/^([a-z]{2,}:|\/\/)/i.test(text);
  const isFile = (text: string) => (roles.has(text) || inFields.has(text)) && isRelative(text);
  const named = textsIn(level).filter((text) => world.assets.files.has(text) || isFile(text));
  return new Map(named.map((address) => [address, roles.get(address)]));
}

/** A raster's sidecars, or the files that a model's reader asks for, by the names that they are saved under. */
async function companions(assets: Assets, address: string, bytes: Uint8Array, as?: Role) {
  const found = new Map<string, Uint8Array>();
  const name = fileNameOf(address);
  async function sibling(own: string) {
    found.set(own, await assets.siblingBytes(address, own));
    return found.get(own)!.slice();
  }
  if (/\.(gltf|glb|obj)$/i.test(name)) await decode(name, bytes, { as, sibling });
  else if (as === "heights" || as === "picture" || assets.files.has(address))
    for (const [own, content] of await assets.sidecars(address))
      found.set(sidecarAddress(portableName(address), name, own), content);
  return found;
}

/** A name that any system can unpack, and that is not ignored on import, as a readme is. */
function portableName(address: string): string {
  const name = fileNameOf(address).replaceAll(/["\\<>|*?#%\p{Cc}]/gu, "_");
  return name.replace(/^(?=read ?me|licen[cs]e|credits|\.)/i, "_") + (/\.\w{1,5}$/.test(name) ? "" : ".file");
}

/** Lists of numbers stay on one line, so that a reel reads as a table. */
function levelText(level: Level, renamed: Map<string, string>): string {
  const text = JSON.stringify(level, (_, value) => renamed.get(value) ?? value, 2);
  return `${text.replaceAll(/\[\n[-+\d.,e\s[\]]*\]/g, (list) => list.replaceAll(/\s/g, "").replaceAll(",", ", "))}\n`;
}

/** `base` is its name without an extension. */
export async function savedFile({ world, level: own }: Engine, base: string): Promise<File> {
  const level: Level = { ...savedLevel(world, own), saveVersion: 2 };
  const renamed = new Map<string, string>();
  const entries = new Map<string, Uint8Array>();
  for (const [address, role] of unshippedFiles(world, level)) {
    const folder = `files/${renamed.size + 1}/data/`;
    const bytes = await world.assets.bytes(address);
    renamed.set(address, folder + portableName(address));
    entries.set(renamed.get(address)!, bytes);
    for (const [name, content] of await companions(world.assets, address, bytes, role)) {
      const { pathname } = new URL(name.split("/").map(encodeURIComponent).join("/"), `file:///${folder}`);
      entries.set(decodeURIComponent(pathname.slice(1)), content);
    }
  }
  const text = levelText(level, renamed);
  if (entries.size === 0) return new File([text], `${base}.json`, { type: "application/json" });
  const { zipSync } = await import("fflate");
  // Large data files are compressed already.
  const zip = zipSync({ "level.json": new TextEncoder().encode(text), ...Object.fromEntries(entries) }, { level: 0 });
  return new File([zip as Uint8Array<ArrayBuffer>], `${base}.zip`, { type: "application/zip" });
}
