// `--assume NAME=VALUE`: corrections to what the load report says was assumed.

import { Material, Mesh } from "ridgeline";
import { checked, correctionsBySlot, parseCorrection, ValidationError, type Corrections } from "ridgeline/tools";

function valueOf(name: string, text: string): unknown {
  try {
    return parseCorrection(name, text);
  } catch (cause) {
    throw new Error(`--assume ${name}: ${(cause as Error).message}`, { cause });
  }
}

export function correctionsFrom(pairs: readonly [name: string, value: string][]): Corrections {
  const given = Object.fromEntries(pairs.map(([name, text]) => [name, valueOf(name, text)]));
  try {
    const { heights = {}, texture = {} } = correctionsBySlot(given);
    return { ...checked(Mesh.fields.assume.schema, heights), ...checked(Material.fields.assume.schema, texture) };
  } catch (cause) {
    if (!(cause instanceof ValidationError)) throw cause;
    throw new Error(`--assume ${cause.at[0]}: ${cause.message}`, { cause });
  }
}
