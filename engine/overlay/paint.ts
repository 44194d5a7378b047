// Paints sprites on canvases of their own, and repaints one only when its shapes change.

import { loadedFonts, setFont } from "./font.ts";
import type { Box, Fill, Shape, Sprite } from "./sprite.ts";

export interface PaintedSprite extends Sprite {
  canvas: HTMLCanvasElement;
  /** Where the canvas goes in the frame. */
  bounds: Box;
  /** The same object until the canvas is painted again. */
  version: object;
}

/** A moving sprite has this many samples a pixel each way, so that it stays sharp between pixels. */
const MOVING_DENSITY = 2;
/** Text that begins in Hebrew, Arabic or their neighbours. */
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff]/u;

function styleOf(context: CanvasRenderingContext2D, fill: Fill): string | CanvasGradient {
  if (typeof fill === "string") return fill;
  const gradient = context.createLinearGradient(0, fill.top, 0, fill.bottom);
  fill.colors.forEach((color, i) => gradient.addColorStop(i / (fill.colors.length - 1), color));
  return gradient;
}

function draw(context: CanvasRenderingContext2D, shape: Shape): void {
  if (shape.fill) context.fillStyle = styleOf(context, shape.fill);
  if ("text" in shape) {
    setFont(context, shape.font);
    context.direction = RIGHT_TO_LEFT.test(shape.text) ? "rtl" : "ltr";
    context.textAlign = shape.align ?? "left";
    return context.fillText(shape.text, shape.x, shape.baseline);
  }
  const path = new Path2D(shape.path);
  if (shape.fill) context.fill(path);
  if (!shape.stroke) return;
  const { stroke: strokeStyle, lineWidth } = shape;
  Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round", lineCap: "round" });
  context.stroke(path);
}

function paint(canvas: HTMLCanvasElement, shapes: readonly Shape[], margin: number, density: number): void {
  // Kept in main memory, so that every machine rasterises it alike.
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  // All shadows go under all shapes. Each is cast by a copy that lies off the canvas.
  const away = 2 * canvas.width;
  context.setTransform(density, 0, 0, density, margin - away, margin);
  for (const shape of shapes)
    for (const { blur, color } of shape.shadows ?? []) {
      Object.assign(context, { shadowColor: color, shadowBlur: blur * density, shadowOffsetX: away });
      draw(context, shape);
    }
  context.shadowColor = "transparent";
  context.setTransform(density, 0, 0, density, margin, margin);
  for (const shape of shapes) draw(context, shape);
}

/** `ratio` is device pixels for each of the frame's. */
export function createPainter(): (sprites: readonly Sprite[], ratio: number) => PaintedSprite[] {
  let cache = new Map<string, { key: string; canvas: HTMLCanvasElement }>();
  return (sprites, ratio) => {
    const earlier = cache;
    cache = new Map();
    return sprites.map((sprite) => {
      const { id, box, shapes, bleed, moving } = sprite;
      const density = moving ? Math.max(ratio, MOVING_DENSITY) : ratio;
      const margin = Math.ceil(bleed * density);
      const [width, height] = [box.width, box.height].map(
        (side) => Math.max(1, Math.ceil(side * density)) + 2 * margin,
      );
      const key = JSON.stringify([loadedFonts(), density, width, height, shapes]);
      let version = earlier.get(id);
      if (version?.key !== key) {
        const canvas = version?.canvas ?? document.createElement("canvas");
        paint(Object.assign(canvas, { width, height }), shapes, margin, density);
        version = { key, canvas };
      }
      cache.set(id, version);
      const [x, y] = [box.x, box.y].map(
        (at) => ((moving ? at * density : Math.round(at * density)) - margin) / density,
      );
      const bounds = { x, y, width: width / density, height: height / density };
      return { ...sprite, canvas: version.canvas, bounds, version };
    });
  };
}
