// Lays out a Menu: a card with a heading, some text and a column of buttons.

import type { Menu } from "../components/menu.ts";
import type { ValuesOf } from "../core/component.ts";
import { paragraph, setLines } from "./paragraph.ts";
import { cssColor, dark, roundedRect, type OverlayFrame, type Sprite } from "./sprite.ts";

/** `minSize` makes the buttons large enough for a finger. */
export type MenuContent = ValuesOf<typeof Menu> & { minSize: number };

export const menuItemId = (index: number): string => `menu item ${index}`;

/** In label heights. */
const [PADDING, BUTTON_HEIGHT, GAP, MIN_WIDTH, MAX_WIDTH] = [1.3, 2.5, 0.4, 12, 24];
/** The share of the frame that it may fill. */
const FILL = 0.94;

function measureMenu(frame: OverlayFrame, { title, text, items }: MenuContent, size: number) {
  const maxWidth = Math.min(MAX_WIDTH * size, FILL * frame.width - 2 * PADDING * size);
  const heading = [
    { text: title, font: { size: 1.9 * size, weight: 700 }, fill: "#fff", maxLines: 2 },
    { text, font: { size: 0.85 * size, weight: 500, tabular: true }, fill: "#ffffffc4", maxLines: 12 },
  ]
    .filter((each) => each.text)
    .map(({ text, font, fill, maxLines }) => ({
      fill,
      block: paragraph(frame, text, font, { maxWidth, maxLines, balance: true }),
    }));
  const labels = items.map((item) =>
    paragraph(frame, item, { size, weight: 600, tabular: true }, { maxWidth: maxWidth - 2 * size, maxLines: 1 }),
  );
  const widths = [...heading.map(({ block }) => block.width), ...labels.map(({ width }) => width + 2 * size)];
  const inner = Math.max(Math.min(maxWidth, MIN_WIDTH * size), ...widths);
  const headingHeight = heading.reduce((sum, { block }) => sum + block.height + GAP * size, 0);
  const top = PADDING * size + headingHeight + (heading.length > 0 && items.length > 0 ? 0.6 * size : 0);
  const height = top + (items.length * (BUTTON_HEIGHT + GAP) - GAP + PADDING) * size;
  return { size, heading, labels, inner, top, height };
}

export function layoutMenu(frame: OverlayFrame, menu: MenuContent): Sprite[] {
  const room = frame.height - frame.floor;
  const fontSize = Math.max(menu.minSize, (menu.size * Math.min(frame.width, frame.height)) / 100);
  const wanted = measureMenu(frame, menu, fontSize);
  // Every button must be within reach, so a menu that is too tall shrinks.
  const shrink = (FILL * room) / wanted.height;
  const { size, heading, labels, inner, top, height } =
    shrink < 1 ? measureMenu(frame, menu, shrink * wanted.size) : wanted;
  const width = inner + 2 * PADDING * size;
  const box = { x: menu.at[0] * (frame.width - width), y: menu.at[1] * (room - height), width, height };

  const shapes: Sprite["shapes"] = [{ path: roundedRect(0, 0, width, height, 0.9 * size), fill: "#121920e0" }];
  let y = PADDING * size;
  for (const { block, fill } of heading) {
    shapes.push(...setLines(block, width / 2, y, { align: "center", fill }));
    y += block.height + GAP * size;
  }
  const card = { id: "menu", box, shapes, bleed: 0, opacity: 1, text: `${menu.title}\n${menu.text}`.trim() };

  const [red, green, blue] = menu.color;
  const onHighlight = 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 ? dark(1) : "#fff";
  const buttons = labels.map((label, index): Sprite => {
    const lit = index === Math.min(menu.selected, labels.length - 1);
    const tall = BUTTON_HEIGHT * size;
    return {
      id: menuItemId(index),
      box: { x: box.x + PADDING * size, y: box.y + top + index * (tall + GAP * size), width: inner, height: tall },
      shapes: [
        { path: roundedRect(0, 0, inner, tall, 0.55 * size), fill: lit ? cssColor(menu.color) : "#ffffff1a" },
        ...setLines(label, inner / 2, (tall - label.height) / 2, { align: "center", fill: lit ? onHighlight : "#fff" }),
      ],
      bleed: 0,
      opacity: 1,
    };
  });
  return [card, ...buttons];
}
