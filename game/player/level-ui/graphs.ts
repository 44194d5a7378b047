// Each Graph component as a card: a curve for each series over one stretch of time, and a cursor at the present.

import { Graph, type Entity, type ValuesOf, type World } from "ridgeline";
import { animatedValue, property } from "ridgeline/tools";
import { html, isLargeScreen, svg } from "../ui/dom.ts";
import { formatNumber } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";

type Series = ValuesOf<typeof Graph>["series"][number];

const [WIDTH, HEIGHT, SAMPLES] = [216, 30, 108];
const RETRACE_SECONDS = 0.3;

function plot(world: World, entity: Entity, { label, path, unit = "", factor = 1 }: Series, seconds: number) {
  const target = property(world, path, entity);
  const [curve, cursor, dot] = [svg("polyline"), svg("line", { y2: HEIGHT }), svg("circle", { r: 2.5 })];
  const value = html("span");
  const element = html(
    "div",
    { class: "series" },
    html("p", {}, label, value),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, curve, cursor, dot),
  );
  let [low, high] = [0, 0];
  const heightOf = (sample: number) => HEIGHT * (high > low ? (high - sample) / (high - low) : 0.5);

  function trace(start: number) {
    const samples = Array.from(
      { length: SAMPLES + 1 },
      (_, i) => factor * Number(animatedValue(world, target, start + (seconds * i) / SAMPLES)),
    );
    [low, high] = [Math.min(...samples), Math.max(...samples)];
    curve.setAttribute("points", samples.map((sample, i) => `${(WIDTH * i) / SAMPLES},${heightOf(sample)}`).join(" "));
  }
  function point(share: number) {
    const now = factor * Number(target.read());
    cursor.setAttribute("transform", `translate(${WIDTH * share})`);
    dot.setAttribute("transform", `translate(${WIDTH * share} ${heightOf(Math.max(low, Math.min(high, now)))})`);
    value.textContent = `${now.toFixed(Math.max(high, -low) < 10 ? 3 : 1)} ${unit}`;
  }
  return { element, trace, point };
}

function graphCard(world: World, entity: Entity) {
  const { title, seconds, series } = world.get(entity, Graph);
  const plots = series.map((each) => plot(world, entity, each, seconds));
  const [from, to] = [html("span"), html("span")];
  const element = html(
    "details",
    { class: "graph surface", open: isLargeScreen() },
    html("summary", { class: "caption" }, title || world.nameOf(entity)),
    ...plots.map((each) => each.element),
    html("p", { class: "axis" }, from, to),
  );
  let tracedAt = -Infinity;
  function update() {
    if (!element.open) return;
    const start = seconds * Math.floor(world.clock.time / seconds);
    const { time, paused } = world.clock;
    // A curve that follows the ground changes with it, so it is traced afresh now and then.
    if (paused || tracedAt < start || Math.abs(time - tracedAt) > RETRACE_SECONDS) {
      tracedAt = time;
      for (const { trace } of plots) trace(start);
      [from.textContent, to.textContent] = [start, start + seconds].map((time) => `${formatNumber(time)} s`);
    }
    for (const { point } of plots) point((time - start) / seconds);
  }
  element.addEventListener("toggle", update);
  return { element, update };
}

export function graphs({ world, regions, watch, on }: LevelUi): void {
  const holder = html("div", { class: "graphs" });
  regions.cards.append(holder);
  let cards: ReturnType<typeof graphCard>[] = [];
  const enabled = () => world.query(Graph).filter((entity) => world.get(entity, Graph).enabled);
  const update = () => cards.forEach((card) => card.update());

  watch(
    () => JSON.stringify(enabled().map((entity) => world.get(entity, Graph))),
    () => {
      cards = enabled().map((entity) => graphCard(world, entity));
      holder.replaceChildren(...cards.map(({ element }) => element));
      update();
    },
  );
  on("frame", ({ drawn }) => (drawn || !world.clock.paused) && update());
}
