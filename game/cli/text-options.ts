// Turns --title, --credit, --label and --units into edits of the level's components.

import { Credit, Labels, Title, Units, type Component, type Settings, type World } from "ridgeline";
import { formatPlace, labelPosition } from "ridgeline/tools";

export interface TextOptions {
  title?: string;
  credit?: string;
  label?: { name: string; at: { lat: number; lon: number } }[];
  units?: string;
}

export function textSettings(world: World, { title, credit, label, units }: TextOptions): Settings {
  function ownerOf(type: Component, flag: string) {
    const [entity] = world.query(type);
    if (entity !== undefined) return { entity, path: `${world.nameOf(entity)}.${type.name}` };
    throw new Error(`${flag} needs a level with a ${type.name}. Add { "${type.name}": {} } to its entities.`);
  }
  const settings: Record<string, unknown> = {};
  if (title !== undefined) {
    const { path } = ownerOf(Title, "--title");
    Object.assign(settings, { [`${path}.text`]: title, [`${path}.enabled`]: title !== "" });
  }
  if (credit !== undefined) {
    const { path } = ownerOf(Credit, "--credit");
    Object.assign(settings, { [`${path}.text`]: credit, [`${path}.enabled`]: true });
  }
  if (units !== undefined) settings[`${ownerOf(Units, "--units").path}.system`] = units;
  if (label) {
    const { entity, path } = ownerOf(Labels, "--label");
    const { terrain, places } = world.get(entity, Labels);
    const lost = label.find(({ at }) => !labelPosition(world, terrain, at));
    if (lost)
      throw new Error(
        `--label "${lost.name}": ${formatPlace(lost.at)} is not on the terrain. \`ridgeline inspect\` gives a file's extent, if it has coordinates.`,
      );
    Object.assign(settings, { [`${path}.places`]: [...label, ...places], [`${path}.enabled`]: true });
  }
  return settings;
}
