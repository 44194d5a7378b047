// What frames cost: a graph of their times, and the renderer's counts.

import { grouped } from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { definitions, html, svg } from "../ui/dom.ts";
import { addElement, type Group } from "./group.ts";

const FRAMES = 120;
/** The graph reaches at least this high, which puts its line for 60 frames a second halfway up. */
const MIN_TOP_MS = 2000 / 60;
const IDLE_AFTER_SECONDS = 0.5;

export function addPerformance({ engine, on }: LevelUi, group: Group): void {
  const times: number[] = [];
  let [lastDrawn, idleFor, cpu] = [false, 0, 0];
  // A frame's cost is measured as the time until the next.
  on("frame", ({ seconds, drawn, cpuMs }) => {
    if (lastDrawn && times.push(1000 * seconds) > FRAMES) times.shift();
    if (drawn) cpu = cpuMs;
    idleFor = drawn ? 0 : idleFor + seconds;
    lastDrawn = drawn;
  });

  const [curve, sixty] = [svg("polyline"), svg("line", { x2: FRAMES })];
  const box = { viewBox: `0 0 ${FRAMES} 1`, preserveAspectRatio: "none" };
  const graph = svg("svg", { ...box, role: "img", "aria-label": "Frame times" }, sixty, curve);
  const labels = ["Frame", "Script", "Draw calls", "Triangles", "GPU memory", "Entities"];
  const values = labels.map(() => html("span"));
  const table = definitions(labels.map((label, i) => [label, values[i]]));
  addElement(group, html("div", { class: "performance" }, graph, table));

  let shown = "";
  group.rows.push(() => {
    const { drawCalls, triangles, gpuBytes, entities } = engine.stats;
    const recent = times.slice(-10);
    const moving = idleFor < IDLE_AFTER_SECONDS && recent.length > 0;
    const texts = [
      moving ? `${(recent.reduce((sum, time) => sum + time) / recent.length).toFixed(1)} ms` : "at rest",
      `${cpu.toFixed(1)} ms`,
      grouped(drawCalls),
      grouped(triangles),
      `${(gpuBytes / 1e6).toFixed(1)} MB`,
      grouped(entities),
    ];
    if (!moving && shown === texts.join()) return;
    shown = texts.join();
    texts.forEach((text, i) => (values[i].textContent = text));
    const top = Math.max(MIN_TOP_MS, ...times) * 1.1;
    const points = times.map((time, i) => `${FRAMES - times.length + i + 1},${1 - time / top}`);
    curve.setAttribute("points", points.join(" "));
    sixty.setAttribute("transform", `translate(0 ${1 - 1000 / 60 / top})`);
  });
}
