// Keeps the overlay on the page up to date. It is laid out again only when the world, the time or the canvas changes.

import { reelTime } from "../animation/film.ts";
import { playingReel } from "../animation/reel.ts";
import { perWorld, type World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";
import { measure } from "../overlay/font.ts";
import { createLayer } from "../overlay/layer.ts";
import { layoutOverlay, type OverlayContent } from "../overlay/layout.ts";
import { createMenuButtons } from "../overlay/menu-buttons.ts";
import { createPainter } from "../overlay/paint.ts";
import { connectGameControls } from "./game-controls.ts";
import { overlayContent, requestFonts } from "./overlay-content.ts";
import type { OverlayHost } from "./request-overlay.ts";

/** CSS pixels. A recording has no least size, since it may be shown at any. */
const MIN_HUD_SIZE = 13;
const MAX_PIXEL_RATIO = 3;
const PREVIEW_SECONDS = 4;

const titleEdits = perWorld(() => ({ text: "", at: -Infinity }));
const titleText = ({ title }: OverlayContent) => (title ? `${title.text}\n${title.subtitle}` : "");

/** A title that is changed after it has faded shows for a moment, so that the user sees what they typed. */
function withTitlePreview(world: World, content: OverlayContent): OverlayContent {
  const { title, time } = content;
  const edit = titleEdits(world);
  const text = titleText(content);
  if (edit.text !== text) edit.at = world.clock.time;
  edit.text = text;
  const elapsed = world.clock.time - edit.at;
  if (!title || reelTime(world) !== undefined || elapsed < 0 || elapsed > PREVIEW_SECONDS) return content;
  return { ...content, title: { ...title, until: Math.max(title.until, time + PREVIEW_SECONDS - elapsed) } };
}

/** Called as a level loads, so the title that it opens with is no edit. */
export function preloadFonts(world: World): boolean {
  const content = overlayContent(world, { width: 1, height: 1 });
  titleEdits(world).text = titleText(content);
  return requestFonts(world, content);
}

/** Returns the function that updates the elements. They are removed when `signal` aborts. */
export function showOverlay(
  host: OverlayHost,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): (needed: boolean) => void {
  const layer = createLayer(canvas);
  const updateControls = connectGameControls(canvas, layer.element, () => host.world, signal);
  const fitMenuButtons = createMenuButtons(layer.element, canvas, () => host.world);
  const paint = createPainter();
  let shown = { state: "", world: undefined as WeakRef<World> | undefined };
  signal.addEventListener("abort", () => layer.element.remove());

  return (needed) => {
    const { world } = host;
    if (signal.aborted) return;
    if (!needed) {
      titleEdits(world).text = "";
      if (!layer.element.isConnected) return;
      updateControls(0, true);
      return layer.element.remove();
    }
    const input = inputOf(world);
    const area = layer.fit();
    const frame = { ...area, measure };
    updateControls(frame.height, host.suspended);
    const { revision, assets, clock } = world;
    const ratio = Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
    const times = [clock.time, reelTime(world)];
    // A reel takes no input, so it shows no prompts.
    const device = playingReel(world) ? undefined : input.device;
    const state = [revision, assets.revision, times, device, Object.values(area), ratio].join();
    if (shown.state === state && shown.world?.deref() === world) return;
    shown = { state, world: new WeakRef(world) };

    const content = withTitlePreview(world, overlayContent(world, frame, device, MIN_HUD_SIZE));
    requestFonts(world, content);
    const sprites = frame.width * frame.height > 0 ? layoutOverlay(frame, content) : [];
    layer.show(paint(sprites, ratio));
    fitMenuButtons(content.menu, sprites);
    // In a still scene, nothing else asks for the frames in which the title fades.
    if (content.title && content.time < content.title.until && content.title.until < Infinity) world.wake();
  };
}
