import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blendPatch } from "../../../engine/capture/pixels.ts";
import { OVERVIEW_AREA } from "../../../engine/flight/route/course.ts";
import { gapBetween } from "../../../engine/overlay/labels.ts";
import { layoutOverlay } from "../../../engine/overlay/layout.ts";
import { paragraph } from "../../../engine/overlay/paragraph.ts";
import { formatDistance, formatHeight } from "../../../engine/overlay/units.ts";

const measure = (text, { size }) => 0.6 * size * [...text].length;
const frameOf = (width, height, floor = 0) => ({ width, height, floor, measure });
const SHAPES = [frameOf(1920, 1080), frameOf(1080, 1080), frameOf(1080, 1920), frameOf(2560, 1080)];

const profile = {
  heights: [2000, 3100, 4300, 2500],
  length: 123_400,
  climb: 12_300,
  now: { distance: 40_000, height: 3050, climb: 1100 },
  color: [1, 0.4, 0],
};
/** A label's position is its place as shares of the frame, and its sideways speed. */
const drifting =
  (frame, visibility = () => 1) =>
  (time) => ({
    project: ([x, y, speed]) => [(x + speed * time) * frame.width, y * frame.height],
    visibility: (position) => visibility(time, position),
  });
const layout = (frame, content) =>
  layoutOverlay(frame, {
    time: 0,
    units: "metric",
    credit: "",
    huds: [],
    labels: [],
    viewAt: drifting(frame),
    ...content,
  });
const label = (name, position) => ({ id: `label ${name}`, name, position });
const opacityOf = (sprites, id) => sprites.find((sprite) => sprite.id === id)?.opacity ?? 0;
const full = {
  title: { text: "Over the pass and down to the lake, the long way round", subtitle: "123.4 km", until: 2 },
  credit: "Elevation data from a survey with a long name. ".repeat(4),
  profile,
};

test("nothing to say draws nothing", () => expect(layout(SHAPES[0], {})).toEqual([]));

test.each(SHAPES)("text stays in a $width x $height frame, and apart", (frame) => {
  for (const units of ["metric", "imperial"]) {
    const boxes = layout(frame, { ...full, units }).flatMap(({ text, id, box }) =>
      text || id === "profile" ? [box] : [],
    );
    expect(boxes).toHaveLength(6);
    boxes.forEach((box, i) => {
      expect(
        Math.min(box.x, box.y, frame.width - box.x - box.width, frame.height - box.y - box.height),
      ).toBeGreaterThan(0);
      for (const other of boxes.slice(0, i)) expect(gapBetween(box, other)).toBeGreaterThan(0);
    });
  }
});

test.each([frameOf(352, 360, 62), frameOf(320, 352, 62), frameOf(556, 390, 70), frameOf(672, 540, 70), ...SHAPES])(
  "in a $width x $height frame, the profile keeps below where a flight shows the route",
  (frame) => {
    const parts = layout(frame, { profile }).filter(({ id }) => !id.endsWith("scrim"));
    expect(Math.min(...parts.map(({ box }) => box.y)) / frame.height).toBeGreaterThan((1 - OVERVIEW_AREA.bottom) / 2);
  },
);

test("the layout scales with the frame", () => {
  const content = { ...full, labels: [label("Hut", [0.5, 0.55, 0])] };
  const [small, large] = [frameOf(640, 360), frameOf(3840, 2160)].map((frame) => layout(frame, content));
  expect(small.map(({ id }) => id)).toEqual(large.map(({ id }) => id));
  small.forEach(({ box, text }, i) => {
    if (text) for (const key in box) expect(6 * box[key]).toBeCloseTo(large[i].box[key], 6);
  });
});

test("the title is whole in the first frame, and fades out by its time", () => {
  const at = (time) => opacityOf(layout(SHAPES[0], { ...full, time }), "title");
  expect([at(0), at(1), at(2)]).toEqual([1, 1, 0]);
  expect(at(1.6)).toBeCloseTo(0.5);
});

test("all text keeps above the page's floor", () => {
  const hud = { id: "hud", text: "Go", at: [0.5, 1], size: 5, minSize: 0, color: [1, 1, 1], panel: true };
  for (const { box, text } of layout(frameOf(960, 540, 70), { ...full, huds: [hud] }))
    if (text) expect(box.y + box.height).toBeLessThanOrEqual(470);
});

test("text that the toolbar pushes down pushes on the text below it", () => {
  const huds = [0.05, 0.2, 0.6].map((y) => ({
    id: `${y}`,
    text: "Go",
    at: [0.5, y],
    size: 7,
    minSize: 0,
    color: [1, 1, 1],
  }));
  const [free, pushed] = [0, 60].map((ceiling) =>
    layout({ ...frameOf(640, 360), ceiling }, { huds }).map(({ box }) => box),
  );
  expect(pushed.map(({ y }) => y)).toEqual([60, 60 + free[0].height, free[2].y]);
});

describe("labels", () => {
  const share = fc.integer({ min: 0, max: 1000 }).map((value) => value / 1000);
  const positions = fc.array(
    fc.tuple(
      share,
      share,
      share.map((value) => 0.4 * value - 0.2),
    ),
    { minLength: 8, maxLength: 16 },
  );

  test("never overlap, leave the frame or pop, however they cross and whatever hides them", () => {
    const check = (frame, all) => {
      const labels = all.map((position, i) => label(`Place number ${i}`, position));
      const viewAt = drifting(frame, (time, [x]) => Number(Math.sin(2 * time + 40 * x) > -0.6));
      let before;
      for (let time = 0; time < 3; time += 1 / 30) {
        const sprites = layout(frame, { ...full, labels, viewAt, time });
        const texts = sprites.filter(({ text }) => text);
        // A label's box is its card with the stem below, and only the card is as wide as that.
        const solid = ({ box, moving }) => (moving ? { ...box, height: 0.48 * box.height } : box);
        for (const sprite of texts.filter(({ moving }) => moving)) {
          const { x, y, width } = sprite.box;
          const gaps = texts
            .filter((other) => other !== sprite)
            .map((other) => gapBetween(solid(sprite), solid(other)));
          expect(Math.min(x, y, frame.width - x - width, ...gaps)).toBeGreaterThan(0);
        }
        const now = labels.map(({ id }) => opacityOf(sprites, id));
        if (before) expect(Math.max(...now.map((opacity, i) => Math.abs(opacity - before[i])))).toBeLessThan(0.12);
        before = now;
      }
    };
    fc.assert(fc.property(fc.constantFrom(...SHAPES), positions, check), { seed: 1, numRuns: 12 });
  });

  test("the earlier of two shows, until a hill hides it", () => {
    const labels = [label("First", [0.5, 0.5, 0]), label("Second", [0.51, 0.5, 0])];
    const viewAt = drifting(SHAPES[0], (time, [x]) => Number(x > 0.5 || time < 2));
    const at = (time) => layout(SHAPES[0], { labels, viewAt, time }).map(({ text, opacity }) => [text, opacity]);
    expect([at(1), at(3)]).toEqual([[["First", 1]], [["Second", 1]]]);
  });
});

describe("lines", () => {
  const lines = (text, limits) =>
    paragraph(SHAPES[0], text, { size: 10, weight: 400 }, { maxWidth: 72, maxLines: 3, ...limits }).lines;

  test("break at spaces and newlines, else between whole characters", () => {
    expect(lines("Up the north ridge\n<b>x</b>")).toEqual(["Up the north", "ridge", "<b>x</b>"]);
    expect(lines("富士山".repeat(5))).toEqual(["富士山".repeat(4), "富士山"]);
    expect(lines("🇳🇴".repeat(7))).toEqual(["🇳🇴".repeat(6), "🇳🇴"]);
  });
  test("can be balanced", () => expect(lines("Up to the ridge", { balance: true })).toEqual(["Up to the", "ridge"]));
  test("end in an ellipsis when there are too many", () =>
    expect(lines("word ".repeat(1e6), { maxLines: 1 })).toEqual(["word word…"]));
});

test("lengths are given in either system", () => {
  const both = (format, ...values) =>
    ["metric", "imperial"].map((system) => format(values[0], system, values[1]).join(" "));
  expect(both(formatHeight, 4357)).toEqual(["4,357 m", "14,295 ft"]);
  expect(both(formatHeight, -0.1)).toEqual(["0 m", "0 ft"]);
  expect(both(formatHeight, -430)).toEqual(["−430 m", "−1,411 ft"]);
  expect(both(formatDistance, 850)).toEqual(["0.85 km", "0.53 mi"]);
  expect(both(formatDistance, 850, 42_195)).toEqual(["0.8 km", "0.5 mi"]);
  expect(both(formatDistance, 4_265_000)).toEqual(["4,265 km", "2,650 mi"]);
});

test("a patch is blended from the top left, and clipped to the frame", () => {
  const pixels = new Uint8Array(16).fill(100);
  const data = Uint8ClampedArray.of(9, 9, 9, 255, 255, 0, 200, 255);
  blendPatch(pixels, { width: 2, height: 2 }, { x: -1, y: 0, opacity: 1, image: { width: 2, height: 1, data } });
  blendPatch(pixels, { width: 2, height: 2 }, { x: 1, y: 1, opacity: 0.5, image: { width: 2, height: 1, data } });
  expect([...pixels]).toEqual([100, 100, 100, 100, 54, 54, 54, 100, 255, 0, 200, 100, 100, 100, 100, 100]);
});
