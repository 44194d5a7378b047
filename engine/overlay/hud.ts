// Lays out a Hud's text.

import type { Hud } from "../components/hud.ts";
import type { ValuesOf } from "../core/component.ts";
import { paragraph, setLines } from "./paragraph.ts";
import { cssColor, halo, roundedRect, type OverlayFrame, type Sprite } from "./sprite.ts";

export type HudText = ValuesOf<typeof Hud> & { id: string; minSize: number };

/** Text that the page's toolbar has pushed down pushes on the text below it. */
export function layoutHuds(frame: OverlayFrame, huds: readonly HudText[]): Sprite[] {
  const sprites = huds.map((hud) => layoutHud(frame, hud));
  for (const [i, { box: top }] of sprites.entries()) {
    if (!frame.ceiling || top.y > frame.ceiling) continue;
    const bottom = top.y + top.height;
    for (const [k, { box }] of sprites.entries()) {
      const wasBelow =
        huds[k].at[1] * (frame.height - box.height) >= huds[i].at[1] * (frame.height - top.height) + top.height;
      if (wasBelow && box.y < bottom && box.x < top.x + top.width && top.x < box.x + box.width)
        sprites[k] = layoutHud({ ...frame, ceiling: bottom }, huds[k]);
    }
  }
  return sprites;
}

function layoutHud(frame: OverlayFrame, { id, text, at, size: share, minSize, color, panel }: HudText): Sprite {
  const size = Math.max(minSize, (share * Math.min(frame.width, frame.height)) / 100);
  const [padX, padY] = panel ? [1.3 * size, 0.7 * size] : [0, 0];
  const limits = { maxWidth: 0.92 * frame.width - 2 * padX, maxLines: Math.ceil(frame.height / size) };
  const block = paragraph(frame, text, { size, weight: 600, tabular: true }, limits);
  const [width, height] = [block.width + 2 * padX, block.height + 2 * padY];
  const align = at[0] < 0.25 ? "left" : at[0] > 0.75 ? "right" : "center";
  const x = { left: padX, right: width - padX, center: width / 2 }[align];
  const card = panel ? [{ path: roundedRect(0, 0, width, height, 0.7 * size), fill: "#121920d9" }] : [];
  const lines = setLines(block, x, padY, { align, fill: cssColor(color), shadows: panel ? [] : halo(size) });
  // The text is anchored at the same fraction of its own box, so text at an edge stays in the frame.
  const y = Math.max(frame.ceiling ?? 0, Math.min(at[1] * frame.height, frame.height - frame.floor) - at[1] * height);
  const box = { x: at[0] * (frame.width - width), y, width, height };
  return { id, box, shapes: [...card, ...lines], bleed: panel ? 0 : 0.6 * size, opacity: 1, text };
}
