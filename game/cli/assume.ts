// `--assume NAME=VALUE`: corrections to what the load report says was assumed.

import { Material, Mesh } from "ridgeline";
import { checked, correctionsBySlot, parseCorrection, type Corrections } from "ridgeline/tools";

function parseAssumption([name, text]: [string, string]): Corrections {
  try {
    const { heights = {}, texture = {} } = correctionsBySlot({ [name]: parseCorrection(name, text) });
    return { ...checked(Mesh.fields.assume.schema, heights), ...checked(Material.fields.assume.schema, texture) };
  } catch (cause) {
    throw new Error(`--assume ${name}: ${(cause as Error).message}`, { cause });
  }
}

export const correctionsFrom = (pairs: readonly [name: string, value: string][]): Corrections =>
  Object.assign({}, ...pairs.map(parseAssumption));
