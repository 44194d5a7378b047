// Mouse, trackpad and touch, as gestures. Left or one finger turns; right, Shift, Ctrl or two fingers move;
// the wheel or a pinch zooms. Middle or Alt turns the object; Shift or Alt with the wheel stretches it.

import type { Input } from "./input.ts";

/** A press that travels fewer pixels than this is a click. */
const CLICK_SLOP = 4;
const ZOOM_PER_PIXEL = 0.0012;
/** A trackpad pinch arrives as a wheel with Ctrl, in much smaller steps. */
const PINCH_GAIN = 8;
const PIXELS_PER_WHEEL_UNIT = [1, 33, 400];
const [LEFT, MIDDLE] = [0, 1];

/** Some systems turn the wheel sideways while Shift is down. */
export const wheelPixels = ({ deltaX, deltaY, deltaMode, shiftKey }: WheelEvent): number =>
  (deltaY || (shiftKey ? deltaX : 0)) * PIXELS_PER_WHEEL_UNIT[deltaMode];

interface ActivePointer {
  x: number;
  y: number;
  button: number;
  travel: number;
}

/** `click` gets fractions of the canvas, from its top left. */
export function listenToPointer(
  canvas: HTMLCanvasElement,
  input: () => Input,
  click: (x: number, y: number) => void,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, ActivePointer>();

  function down(event: PointerEvent) {
    // Stops the middle button from starting the browser's own scrolling.
    if (event.button === MIDDLE) event.preventDefault();
    canvas.focus({ preventScroll: true });
    if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY, button: event.button, travel: 0 });
    if (pointers.size > 1) for (const pointer of pointers.values()) pointer.travel = Infinity;
  }

  function move(event: PointerEvent) {
    const pointer = pointers.get(event.pointerId);
    if (!pointer) return;
    const [right, up] = [event.clientX - pointer.x, pointer.y - event.clientY];
    if (pointer.travel + Math.hypot(right, up) < CLICK_SLOP) return;
    const other = [...pointers.values()].find((each) => each !== pointer);
    const spread = () => (other ? Math.max(1, Math.hypot(other.x - pointer.x, other.y - pointer.y)) : 1);
    const spreadBefore = spread();
    Object.assign(pointer, { x: event.clientX, y: event.clientY, travel: Infinity });

    const gesture = pointer.button === MIDDLE || event.altKey ? input().objectGesture : input().gesture;
    const side = Math.min(canvas.clientWidth, canvas.clientHeight) * pointers.size;
    if (other || pointer.button > MIDDLE || event.shiftKey || event.ctrlKey) {
      gesture.moveX += right / side;
      gesture.moveY += up / side;
      gesture.zoom += Math.log(spread() / spreadBefore);
    } else {
      gesture.turnX += right / side;
      gesture.turnY += up / side;
    }
  }

  function end(event: PointerEvent) {
    const pointer = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (event.type !== "pointerup" || pointer?.button !== LEFT || pointer.travel > 0) return;
    click(event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight);
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const pixels = wheelPixels(event);
    const amount = Math.max(-0.5, Math.min(0.5, -pixels * ZOOM_PER_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1)));
    if (event.shiftKey || event.altKey) input().objectGesture.stretch += amount;
    else input().gesture.zoom += amount;
  }

  const { touchAction } = canvas.style;
  canvas.style.touchAction = "none";
  signal.addEventListener("abort", () => (canvas.style.touchAction = touchAction));
  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", end, { signal });
  canvas.addEventListener("pointercancel", end, { signal });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
