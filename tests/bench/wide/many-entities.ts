// Levels of many entities. The boxes are out of view, so the time is the engine's and not the rasteriser's.

import { saveInput } from "../harness/builds.ts";
import { timeEach, withGrowth } from "../harness/measure.ts";

const box = (i) => ({ name: `box${i}`, Transform: { position: [i % 300, Math.floor(i / 300), 20] }, Mesh: {} });
const link = (i) => ({ ...box(i), ...(i > 0 && { parent: `box${i - 1}`, Transform: { position: [0, 0, 1] } }) });

function levelOf(count, entityAt) {
  const camera = { name: "camera", Transform: { position: [0, 0, 5] }, Camera: {}, Controls: {} };
  const entities = [camera, ...Array.from({ length: count }, (_, i) => entityAt(i))];
  return saveInput(`${entityAt.name}-${count}.json`, JSON.stringify({ version: 1, entities }));
}

async function openInspector(stage, level) {
  const { page } = await stage.openPlayer(`?level=${level}`);
  const button = page.getByRole("button", { name: "Inspector" });
  const ms = await button.evaluate(async (button) => {
    const start = performance.now();
    button.click();
    while (!document.querySelector(".inspector option")) await new Promise((resolve) => setTimeout(resolve));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  });
  await page.close();
  return ms;
}

export async function manyEntities(stage) {
  const cases = {};
  for (const count of stage.quick ? [1000] : [1000, 100_000]) {
    const [flatLevel, deepLevel] = [levelOf(count, box), levelOf(count, link)];
    const flat = await stage.openSide("ridgeline/level", { level: flatLevel });
    const deep = await stage.openSide("ridgeline/level", { level: deepLevel });
    const churn = await stage.openSide("ridgeline-wide/churn", { count });
    let turn = 0;
    Object.assign(cases, {
      [`load, ${count}`]: () => flat.time("load", flatLevel),
      [`move one, ${count}`]: () => flat.time("edit", { "box0.Transform.rotation.z": ++turn }),
      [`load one chain, ${count}`]: () => deep.time("load", deepLevel),
      [`move the chain's root, ${count}`]: () => deep.time("edit", { "box0.Transform.rotation.z": ++turn }),
      [`spawn, ${count}`]: () => churn.time("spawn").finally(() => churn.time("remove")),
      [`remove, ${count}`]: () => churn.time("spawn").then(() => churn.time("remove")),
      [`open the inspector, ${count}`]: () => openInspector(stage, flatLevel),
    });
  }
  return { what: "that many entities, to the next frame", rows: withGrowth(await timeEach(cases, stage.rounds(3))) };
}
