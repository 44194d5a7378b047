// The renderer: the passes that draw one camera's view, in order. CONTRIBUTING.md shows how to add one.

import type { Frame } from "../frame.ts";
import { clearPass } from "./clear.ts";
import { opaquePass } from "./opaque.ts";
import { skyPass } from "./sky.ts";
import { transparentPass } from "./transparent.ts";

export const PASSES: readonly ((frame: Frame) => void)[] = [clearPass, opaquePass, skyPass, transparentPass];
