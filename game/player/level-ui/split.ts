// The split view's switch, its divider, and a label for each side.

import { Camera, Split, type Entity, type Level, type World } from "ridgeline";
import { html } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { humanize, formatValue } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";
import { overViewport } from "./insets.ts";

const KEY_STEPS: Record<string, number | undefined> = {
  ArrowLeft: -0.02,
  ArrowDown: -0.02,
  ArrowRight: 0.02,
  ArrowUp: 0.02,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

export const splitCamera = (world: World): Entity | undefined => world.query(Camera, Split)[0];

/** Uses the level's own label for the property, if its panel has one. */
function sideLabel({ panel }: Level, path: string, value: unknown): string {
  const control = panel.flatMap((item) => [item, ...(item.items ?? [])]).find((item) => item.path === path);
  const option = Object.entries(control?.options ?? {}).find(([, each]) => each === value);
  return `${control?.label ?? humanize(path.split(".").slice(2).join(" ") || path)}: ${option?.[0] ?? formatValue(value)}`;
}

export function splitView({ world, level, regions, actions, watch, change }: LevelUi): void {
  const camera = splitCamera(world);
  if (camera === undefined) return;
  const split = () => world.get(camera, Split);
  const set = (key: string, value: unknown) => change({ [`${world.nameOf(camera)}.Split.${key}`]: value });
  const moveTo = (share: number) => set("divider", Math.round(1000 * Math.max(0, Math.min(1, share))) / 1000);

  const [left, right] = ["left", "right"].map((side) => html("span", { class: `side ${side} surface` }));
  const handle = html("div", { class: "handle", role: "slider", tabindex: 0, "aria-label": "Divider" });
  handle.append(icon("sideways"));
  const divider = html("div", { class: "divider" }, left, handle, right);
  const area = html("div", { class: "split" }, divider);
  regions.scene.append(area);

  divider.addEventListener("pointerdown", ({ pointerId }) => divider.setPointerCapture(pointerId));
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { x, width } = area.getBoundingClientRect();
    void moveTo((clientX - x) / width);
  });
  handle.addEventListener("keydown", (event) => {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    void moveTo(split().divider + step);
  });

  watch(split, ({ enabled, divider: share, compare }) => {
    regions.splitRow.hidden = area.hidden = !enabled || !compare;
    area.style.cssText = overViewport(world.get(camera, Camera).viewport);
    divider.style.left = `${100 * share}%`;
    handle.ariaValueNow = String(Math.round(100 * share));
    if (!compare) return;
    left.textContent = sideLabel(level, compare.path, compare.left);
    right.textContent = sideLabel(level, compare.path, compare.right);
  });
  actions.push({
    label: "Split view",
    key: "v",
    icon: "split",
    pressed: () => split().enabled,
    run: () => set("enabled", !split().enabled),
  });
}
