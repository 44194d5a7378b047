// The levels that ship.

/** As the level select groups them. */
export const LEVEL_GROUPS = {
  Assignments: ["heightfield", "bezier", "oregon", "reflection"],
  "Films and models": ["flyover", "model"],
  Games: ["ridge-run", "summit"],
};

export const LEVELS = Object.values(LEVEL_GROUPS).flat();

/** The level that each kind of file opens in, when the running level has no slot for it. */
export const HOMES = {
  terrain: "flyover",
  bezier: "bezier",
  oregon: "oregon",
  mesh: "reflection",
  model: "model",
  sky: "reflection",
};
