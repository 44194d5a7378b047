// Lays out the whole overlay: a pure function of what there is to say, the time and the frame's size.

import { smoothstep } from "../core/interpolate.ts";
import { layoutHuds, type HudText } from "./hud.ts";
import { layoutLabels, type LabelScene } from "./labels.ts";
import { layoutMenu, type MenuContent } from "./menu.ts";
import { layoutProfile, profileMargin, type RouteProfile } from "./profile.ts";
import { scrim, unitOf, type OverlayFrame, type Sprite } from "./sprite.ts";
import { layoutCredit, layoutTitle } from "./title.ts";
import type { UnitSystem } from "./units.ts";

export interface OverlayContent extends LabelScene {
  /** `until` is the film's time at which it has faded out. */
  title?: { text: string; subtitle: string; until: number };
  credit: string;
  profile?: RouteProfile;
  units: UnitSystem;
  huds: readonly HudText[];
  menu?: MenuContent;
}

const TITLE_FADE_SECONDS = 0.8;

/** The sprites, from back to front. */
export function layoutOverlay(frame: OverlayFrame, content: OverlayContent): Sprite[] {
  const { time, title, profile } = content;
  const unit = unitOf(frame);
  const scrims: Sprite[] = [];
  const lasting: Sprite[] = [];

  // Apps that show tall films put their own controls along the bottom.
  let bottom = frame.height - Math.max(frame.floor + unit, 0.055 * frame.height);
  if (content.credit) {
    const credit = layoutCredit(frame, content.credit, profile ? profileMargin(frame) : 1.6 * unit, !profile);
    bottom = Math.min(bottom, credit.box.y - 1.5 * unit);
    lasting.push(credit);
  }
  if (profile) {
    lasting.push(...layoutProfile(frame, profile, content.units, bottom));
    const depth = frame.height - Math.min(...lasting.map(({ box }) => box.y));
    scrims.push(scrim(frame, "bottom", depth + Math.min(depth, 24 * unit) + 4 * unit, 0.66));
  }
  lasting.push(...layoutHuds(frame, content.huds));
  if (content.menu) lasting.push(...layoutMenu(frame, content.menu));
  const obstacles = lasting.map(({ box }) => ({ box, until: Infinity }));

  const heading: Sprite[] = [];
  if (title) {
    const sprite = layoutTitle(frame, title.text, title.subtitle);
    const opacity = smoothstep(0, TITLE_FADE_SECONDS, title.until - time);
    obstacles.push({ box: sprite.box, until: title.until });
    heading.push({ ...sprite, opacity });
    scrims.push({ ...scrim(frame, "top", 2.4 * (sprite.box.y + sprite.box.height), 0.6), opacity });
  }
  const labels = layoutLabels(frame, content, obstacles);
  return [...scrims, ...labels, ...heading, ...lasting].filter(({ opacity }) => opacity > 0);
}
