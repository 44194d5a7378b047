// `--assume NAME=VALUE`: corrections to what the load report says was assumed.

import { Mesh } from "../../engine/components/mesh.ts";
import { checked, ValidationError } from "../../engine/core/validation.ts";
import type { Corrections } from "../../engine/formats/types.ts";

/** A number, two numbers as in 30x20 or 30,20, or a word. One cell size stands for both. */
function valueOf(name: string, text: string): unknown {
  const numbers = text.split(/[x,]/).map((part) => (part.trim() ? Number(part) : NaN));
  if (numbers.some(Number.isNaN)) return text;
  if (name === "cellSize" && numbers.length === 1) return [numbers[0], numbers[0]];
  return numbers.length === 1 ? numbers[0] : numbers;
}

export function correctionsFrom(pairs: readonly [name: string, value: string][]): Corrections {
  const given = Object.fromEntries(pairs.map(([name, text]) => [name, valueOf(name, text)]));
  try {
    return checked(Mesh.fields.assume.schema, given);
  } catch (cause) {
    if (!(cause instanceof ValidationError)) throw cause;
    throw new Error(`--assume ${cause.at[0]}: ${cause.message}`, { cause });
  }
}
