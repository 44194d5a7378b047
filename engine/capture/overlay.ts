// Blends the overlay into a recorded frame. It is painted at the frame's own size, whatever the supersampling.

import type { World } from "../core/world.ts";
import { measure } from "../overlay/font.ts";
import { layoutOverlay } from "../overlay/layout.ts";
import { createPainter, type PaintedSprite } from "../overlay/paint.ts";
import { overlayContent, requestFonts } from "../systems/overlay-content.ts";
import { blendPatch, type Patch } from "./pixels.ts";

type Size = { width: number; height: number };

/** Returns a function that captures the overlay as it is now, and gives the function that blends it into pixels. */
export function createOverlayCapture(world: World, size: Size): () => Promise<(pixels: Uint8Array) => void> {
  const paint = createPainter();
  const stillPixels = new WeakMap<object, ImageData>();
  const scratch = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;

  function patchOf({ canvas, bounds, opacity, moving, version }: PaintedSprite): Patch {
    const [x, y] = [Math.floor(bounds.x), Math.floor(bounds.y)];
    let image = stillPixels.get(version);
    if (!image) {
      const [width, height] = [Math.ceil(bounds.x + bounds.width) - x, Math.ceil(bounds.y + bounds.height) - y];
      Object.assign(scratch.canvas, { width, height });
      scratch.drawImage(canvas, bounds.x - x, bounds.y - y, bounds.width, bounds.height);
      image = scratch.getImageData(0, 0, width, height);
      if (!moving) stillPixels.set(version, image);
    }
    return { x, y, image, opacity };
  }

  return async () => {
    const content = overlayContent(world, size);
    if (!requestFonts(world, content)) await world.assets.settled();
    if (!requestFonts(world, content))
      throw new Error("The font could not be fetched. Check the connection, and reload.");
    const sprites = layoutOverlay({ width: size.width, height: size.height, floor: 0, measure }, content);
    const patches = paint(sprites, 1).map(patchOf);
    return (pixels) => patches.forEach((patch) => blendPatch(pixels, size, patch));
  };
}
