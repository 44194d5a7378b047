// Errors in data that a person wrote. Each knows where in the data it is, so a level file can give its line.

import leven from "leven";
import * as v from "valibot";

/** A route into JSON: object keys and array indices. */
export type JsonPath = readonly (string | number)[];

export class ValidationError extends Error {
  at: JsonPath;
  /** `at` runs from the top of the file, and needs no more steps. */
  rooted = false;

  constructor(message: string, at: JsonPath = []) {
    super(message);
    this.at = at;
  }
}

/** Runs `work`, placing any mistake that it finds under `at`, which starts from the caller's place or the file's root. */
export function withPath<T>(at: JsonPath, work: () => T, from: "caller" | "root" = "caller"): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof ValidationError && !error.rooted) {
      error.at = [...at, ...error.at];
      error.rooted = from === "root";
    }
    throw error;
  }
}

export function unknownName(what: string, name: unknown, known: Iterable<string>): string {
  const typed = String(name).slice(0, 80);
  let [advice, least] = ["", Infinity];
  for (const other of known) {
    const distance = leven(typed, other, { maxDistance: least });
    if (distance < least) [advice, least] = [` Did you mean "${other}"?`, distance];
  }
  return `Unknown ${what} ${JSON.stringify(name)}.${advice}`;
}

/** The value as the schema reads it, or a ValidationError. */
export function checked<T>(schema: v.GenericSchema<unknown, T>, value: unknown, at: JsonPath = []): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [first] = result.issues;
  // A field that is missing is often there, misspelt, and saying so is more help.
  const missing = first.type === "strict_object" && first.input === undefined;
  const stray = ({ expected, path }: typeof first) =>
    expected === "never" && path?.at(-1)?.input === first.path?.at(-1)?.input;
  const issue = (missing && v.safeParse(schema, value).issues?.find(stray)) || first;
  throw new ValidationError(issue.message, [...at, ...(issue.path ?? []).map(({ key }) => key as string | number)]);
}

/** An object schema that answers a misspelt key with the nearest valid one. */
export function shape<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, ({ expected, input, received }) => {
    if (expected === "never") return unknownName("field", input, Object.keys(entries));
    return expected === "Object" ? `Expected an object, not ${received}.` : `The field ${expected} is missing.`;
  });
}

/** One of a few names, answering a misspelt one with the nearest. */
export function oneOf<const Names extends readonly string[]>(names: Names) {
  return v.picklist(names, ({ input }) => unknownName("choice", input, names));
}
