// Decides which slot each of the user's files is for, and which level has those slots.

import { fileNameOf } from "../../core/assets.ts";
import { cubeFaceOf, cubeFaces } from "../../formats/cube-faces.ts";
import type { Identity } from "../../formats/identify.ts";

/** The kinds of level that files may need. */
export type Home = "terrain" | "bezier" | "oregon" | "mesh" | "model" | "sky";

export interface KnownFile extends Identity {
  name: string;
  /** The slot that the user chose for it. */
  slot?: string;
}

export interface SlotPlan {
  /** File names by slot: one each, or several tiles or drapes, or six for a sky's faces. */
  slots: Record<string, string[]>;
  /** The kind of level to open them in, unless they fit the available slots. */
  home?: Home;
  /** The heights are of a format that always covers the same ground, so a picture of that ground still fits. */
  sameGround: boolean;
}

/** With fewer, a name such as "left-bank.png" is a coincidence. */
const MIN_CUBE_FACES = 3;
const FIXED_EXTENT_FORMATS = ["oregon"];

const isPanorama = ({ kind, size, placed }: KnownFile) =>
  kind === "picture" && !placed && !!size && Math.abs(size[0] / size[1] - 2) < 0.01;

function assignSlots(files: readonly KnownFile[], available: readonly string[]): Map<string, KnownFile[]> {
  const slots = new Map<string, KnownFile[]>();
  const put = (slot: string, file: KnownFile) => slots.set(slot, [...(slots.get(slot) ?? []), file]);
  const unassigned = new Set(files.filter(({ kind, slot }) => slot || kind !== "companion"));
  const assign = (slotOf: (file: KnownFile) => string | false | undefined) => {
    for (const file of unassigned) {
      const slot = slotOf(file);
      if (slot && unassigned.delete(file)) put(slot, file);
    }
  };

  assign(({ slot }) => slot);
  assign(({ kind }) => kind === "route" && "route");
  assign(({ kind }) => kind === "sound" && "music");
  const faces = [...unassigned].filter(({ size, name }) => size && cubeFaceOf(name) >= 0);
  assign((file) => faces.length >= MIN_CUBE_FACES && faces.includes(file) && "sky");
  assign(({ kind, size }) => (kind === "mesh" ? "mesh" : kind === "heights" && !size && "heights"));
  // Beside measured heights, a grey picture is a shaded relief or an old photograph.
  const measured = slots.has("heights");
  assign(({ kind }) => kind === "heights" && !measured && "heights");

  const draping = slots.has("heights") || available.includes("texture");
  const needsSky = () => !slots.has("sky") && (!draping || unassigned.size > 1 || slots.has("texture"));
  assign((file) => isPanorama(file) && needsSky() && "sky");
  assign(() => (draping || slots.has("mesh") ? "texture" : "heights"));
  return slots;
}

function namesFor(slot: string, files: readonly KnownFile[]): string[] {
  const names = files.map(({ name }) => name);
  if (names.length === 1) return names;
  if (slot === "sky") return cubeFaces(names);
  // Files with coordinates combine, and one picture without them can lie under the other drapes.
  const unplaced = files.filter(({ size, placed, grid }) => (size && !placed) || grid);
  if (slot === "heights" && unplaced.length === 0) return names;
  // A photograph covers a shaded relief of the same detail.
  if (slot === "texture" && unplaced.length < 2)
    return files
      .toSorted((a, b) => Number(b.kind === "picture") - Number(a.kind === "picture"))
      .map(({ name }) => name);
  const [first, second] = (slot === "texture" ? unplaced : files).map(({ name }) => fileNameOf(name));
  throw new Error(`${first} and ${second} would both be the ${slot}. Open one at a time, or give each its own slot.`);
}

/** `available` names the slots of the level that is open or was asked for. */
export function planFiles(files: readonly KnownFile[], available: readonly string[]): SlotPlan {
  const assigned = assignSlots(files, available);
  if (assigned.size === 0)
    throw new Error(`${fileNameOf(files[0].name)}: it only serves another file. Open the two together.`);
  const [heights] = assigned.get("heights") ?? [];
  // Music alone is no reason to leave a level.
  const staysForMusic = available.length > 0 && assigned.size === 1 && assigned.has("music");
  const fits = staysForMusic || [...assigned.keys()].every((slot) => available.includes(slot));
  const [mesh] = assigned.get("mesh") ?? [];
  const other = mesh ? (mesh.isGltf ? "model" : "mesh") : assigned.has("sky") ? "sky" : "terrain";
  return {
    slots: Object.fromEntries([...assigned].map(([slot, each]) => [slot, namesFor(slot, each)])),
    home: fits ? undefined : heights ? (heights.grid ?? "terrain") : other,
    sameGround: FIXED_EXTENT_FORMATS.includes(heights?.grid ?? ""),
  };
}
