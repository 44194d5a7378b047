// Lays out the title, at the top, and the credit line, at the bottom right.

import { paragraph, setLines } from "./paragraph.ts";
import { halo, dark, roundedRect, unitOf, type OverlayFrame, type Sprite } from "./sprite.ts";

/** In units, largest first. A title takes the first at which it fits on one line, or else on two. */
const TITLE_SIZES = [7.2, 6.2];
const LONG_TITLE_SIZE = 5;

export function layoutTitle(frame: OverlayFrame, text: string, subtitle: string): Sprite {
  const unit = unitOf(frame);
  const maxWidth = Math.min(0.86 * frame.width, 140 * unit);
  const limits = { maxWidth, maxLines: 3, leading: 1.12, balance: true };
  const sized = (size: number) => paragraph(frame, text, { size: size * unit, weight: 700, tracking: -0.025 }, limits);
  const options = TITLE_SIZES.map(sized);
  const within = (count: number) => options.find(({ lines }) => lines.length <= count);
  const heading = within(1) ?? within(2) ?? sized(LONG_TITLE_SIZE);
  const small = { size: 2.8 * unit, weight: 500, tracking: 0.015 };
  const below = paragraph(frame, subtitle, small, { maxWidth, maxLines: 2, balance: true });

  const width = Math.max(heading.width, below.width);
  const gap = text ? heading.height + 0.6 * unit : 0;
  const height = subtitle ? gap + below.height : heading.height;
  const style = { align: "center", fill: "#fff" } as const;
  return {
    id: "title",
    box: { x: (frame.width - width) / 2, y: Math.max(frame.ceiling ?? 0, 0.05 * frame.height), width, height },
    shapes: [
      ...setLines(heading, width / 2, 0, { ...style, shadows: halo(heading.font.size, 0.45) }),
      ...setLines(below, width / 2, gap, { ...style, shadows: halo(small.size, 0.9) }),
    ],
    bleed: 0.6 * heading.font.size,
    opacity: 1,
    text: [text, subtitle].filter(Boolean).join("\n"),
  };
}

/** Text this small needs a card, unless it lies on a scrim. */
export function layoutCredit(frame: OverlayFrame, text: string, margin: number, onCard: boolean): Sprite {
  const unit = unitOf(frame);
  const font = { size: 1.6 * unit, weight: 500, tracking: 0.01 };
  const [padX, padY] = onCard ? [0.9 * unit, 0.35 * unit] : [0, 0];
  const maxWidth = frame.width - 2 * (margin + padX);
  const block = paragraph(frame, text, font, { maxWidth, maxLines: 12, balance: true });
  const [width, height] = [block.width + 2 * padX, block.height + 2 * padY];
  const card = onCard ? [{ path: roundedRect(0, 0, width, height, 0.7 * unit), fill: dark(0.55) }] : [];
  const shadows = onCard ? [] : halo(font.size);
  return {
    id: "credit",
    box: { x: frame.width - margin - width, y: frame.height - frame.floor - 1.6 * unit - height, width, height },
    shapes: [...card, ...setLines(block, width - padX, padY, { align: "right", fill: "#fffffff0", shadows })],
    bleed: font.size,
    opacity: 1,
    text,
  };
}
