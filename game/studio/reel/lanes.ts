// The timeline's rows of keyframes: one for the camera, and one for each other track. Each row is one Tab stop.

import { keyframes, type Reel } from "ridgeline/tools";
import { html } from "../../player/ui/dom.ts";
import { formatNumber, humanize } from "../../player/ui/format.ts";

export interface Keyframe {
  paths: readonly string[];
  time: number;
}

interface LaneOptions {
  reel: Reel;
  camera: readonly string[];
  muted: readonly string[];
  selected?: Keyframe;
  select(this: void, keyframe: Keyframe): void;
  move(this: void, keyframe: Keyframe, to: number): void;
}

const NUDGE_SECONDS = 0.1;
const DRAG_PIXELS = 4;

function labelOf(path: string): string {
  const [entity, , ...field] = path.split(".");
  return entity === "clock" ? "Scene time" : `${humanize(field.join(" "))} of ${entity}`;
}

function draggable(mark: HTMLElement, keyframe: Keyframe, { reel, select, move }: LaneOptions): void {
  let drag: { from: number; to?: number } | undefined;
  mark.onpointerdown = ({ clientX, pointerId }) => {
    drag = { from: clientX };
    mark.setPointerCapture(pointerId);
  };
  mark.onpointermove = ({ clientX }) => {
    if (!drag || (drag.to === undefined && Math.abs(clientX - drag.from) < DRAG_PIXELS)) return;
    const wanted = keyframe.time + ((clientX - drag.from) / mark.parentElement!.clientWidth) * reel.seconds;
    drag.to = keyframes.clampKeyTime(reel, keyframe.paths, keyframe.time, Math.round(wanted * 100) / 100);
    mark.style.left = `${(100 * drag.to) / reel.seconds}%`;
  };
  mark.onpointercancel = () => select(keyframe);
  mark.onclick = () => (drag?.to === undefined ? select(keyframe) : move(keyframe, drag.to));
}

function lane(label: string, paths: readonly string[], options: LaneOptions): HTMLElement {
  const { reel, muted, selected, select, move } = options;
  const times = keyframes.keyTimes(reel, paths);
  const current = selected?.paths[0] === paths[0] ? times.indexOf(selected.time) : -1;
  const marks = times.map((time, index) => {
    function onkeydown(event: KeyboardEvent) {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      if (event.shiftKey) move({ paths, time }, time + way * NUDGE_SECONDS);
      else select({ paths, time: times[index + way] ?? time });
    }
    const mark = html("button", {
      type: "button",
      class: "key",
      "aria-label": `${label} at ${formatNumber(time, 4)} s`,
      "aria-pressed": String(index === current),
      tabindex: index === Math.max(0, current) ? 0 : -1,
      onkeydown,
    });
    mark.style.left = `${(100 * time) / reel.seconds}%`;
    draggable(mark, { paths, time }, options);
    return mark;
  });
  const isMuted = paths.some((path) => muted.includes(path));
  const title = isMuted ? `${label}: your own setting holds, so this track does not play` : label;
  return html(
    "div",
    { class: isMuted ? "lane overridden" : "lane", role: "group", "aria-label": title },
    html("span", { title }, label),
    html("div", { class: "marks" }, ...marks),
  );
}

export function lanes(options: LaneOptions): HTMLElement[] {
  const { reel, camera } = options;
  const others = new Set(reel.tracks.map(({ path }) => path).filter((path) => !camera.includes(path)));
  return [
    ...(camera.length > 0 ? [lane("Camera", camera, options)] : []),
    ...[...others].map((path) => lane(labelOf(path), [path], options)),
  ];
}
