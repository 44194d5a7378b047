// The listed levels that have a file in this build.

import { LEVELS } from "../levels.ts";

const files = Object.keys(import.meta.glob("../../levels/*.json"));

export const shippedLevels = LEVELS.filter(({ id }) => files.includes(`../../levels/${id}.json`));
