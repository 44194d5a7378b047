// A frame and a name around each camera that draws over part of the picture.

import { Camera, type Entity, type Vec4 } from "ridgeline";
import { activeCameras } from "ridgeline/tools";
import { html } from "../ui/dom.ts";
import { humanize } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";

/** The style that lays an element over a viewport. */
export const overViewport = ([left, bottom, width, height]: Vec4): string =>
  `left: ${100 * left}%; bottom: ${100 * bottom}%; width: ${100 * width}%; height: ${100 * height}%`;

export function insetFrames({ world, regions, watch }: LevelUi): void {
  const frames = html("div");
  regions.scene.append(frames);
  const insets = () => activeCameras(world).slice(1);
  const viewport = (camera: Entity) => world.get(camera, Camera).viewport;
  function frame(camera: Entity): HTMLElement {
    const parent = world.parents[camera];
    const label = parent ? `From the ${world.nameOf(parent)}` : humanize(world.nameOf(camera));
    const caption = html("span", {}, label);
    return html("div", { class: "inset", style: overViewport(viewport(camera)) }, caption);
  }
  watch(
    () => String(insets().map((camera) => [camera, viewport(camera)])),
    () => frames.replaceChildren(...insets().map(frame)),
  );
}
