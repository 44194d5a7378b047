// Keeps the column of cards off a point of the scene, by moving it to another corner of its area.

import type { Vec2 } from "ridgeline";
import type { LevelUi } from "./level-ui.ts";

/** Pixels left clear around the point. */
const CLEARANCE = 16;

interface Corner {
  right: boolean;
  low: boolean;
}

/** In order of preference. */
const CORNERS: Corner[] = [false, true].flatMap((low) => [false, true].map((right) => ({ right, low })));

export function cardPlacement({ regions: { scene, cardArea, cards } }: LevelUi) {
  let current = CORNERS[0];
  /** Where the column last began in a low corner. It stays there, so that a note that fades does not move it. */
  let lowTop = Infinity;

  /** The part of the area's height that the column may take in a corner. */
  function span({ right, low }: Corner, [x, y]: Vec2) {
    const { clientWidth: width, clientHeight: height } = cardArea;
    const isBeside = (right ? width - x : x) > cards.offsetWidth + CLEARANCE;
    const from = low && !isBeside ? Math.max(0, y + CLEARANCE) : 0;
    const to = low || isBeside ? height : Math.min(height, y - CLEARANCE);
    const shown = Math.min(to - from, cards.scrollHeight);
    return { top: low ? Math.max(from, Math.min(lowTop, to - shown)) : 0, to, shown };
  }

  /** Takes the corner that shows most of the cards, and on a tie stays. `at` is in fractions of the scene. */
  function avoid(at: Vec2): void {
    const point: Vec2 = [
      at[0] * scene.clientWidth - cardArea.offsetLeft,
      at[1] * scene.clientHeight - cardArea.offsetTop,
    ];
    for (const corner of CORNERS) if (span(corner, point).shown > span(current, point).shown) current = corner;
    const { top, to } = span(current, point);
    lowTop = current.low ? top : Infinity;
    cards.classList.toggle("right", current.right);
    Object.assign(cards.style, { top: `${top}px`, maxHeight: `min(${to - top}px, 100% - ${top}px)` });
  }

  /** Gives the column the area's whole height, on the side where it is. While in use, it only grows downward. */
  function release(): void {
    if (!isInUse()) [current, lowTop] = [{ ...current, low: false }, Infinity];
    const top = current.low ? lowTop : 0;
    Object.assign(cards.style, { top: `${top}px`, maxHeight: `calc(100% - ${top}px)` });
  }

  function reset(): void {
    [current, lowTop] = [CORNERS[0], Infinity];
    cards.classList.remove("right");
    cards.removeAttribute("style");
  }

  /** Cards that are being pointed at or typed in must not move away. A touch leaves `:hover` behind. */
  const isInUse = () =>
    !!cards.querySelector("input[type=text]:focus") ||
    (cards.matches(":hover") && matchMedia("(hover: hover)").matches);

  return { avoid, release, reset, isInUse };
}
