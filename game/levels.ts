// The levels that ship, in the order that the level select shows them.

/** What a level can be the home of: the files that open in it when the running level has no slot for them. */
export type Home = "terrain" | "bezier" | "oregon" | "mesh" | "sky";

export interface ListedLevel {
  id: string;
  homeOf: readonly Home[];
}

export const LEVELS: readonly ListedLevel[] = [
  { id: "heightfield", homeOf: [] },
  { id: "bezier", homeOf: ["bezier"] },
  { id: "oregon", homeOf: ["oregon"] },
  { id: "reflection", homeOf: ["mesh", "sky"] },
  { id: "flyover", homeOf: ["terrain"] },
  { id: "ridge-run", homeOf: [] },
];
