// Validation errors. Each carries a JSON path, from which a level file's line and column are found.

import leven from "leven";
import * as v from "valibot";

/** Object keys and array indices that lead to a value in JSON. */
export type JsonPath = readonly (string | number)[];

export class ValidationError extends Error {
  at: JsonPath;
  /** `at` already starts at the file's root, so `withPath` adds nothing more. */
  rooted = false;

  constructor(message: string, at: JsonPath = []) {
    super(message);
    this.at = at;
  }
}

/** Runs `work`, prefixing `at` to the path of any ValidationError. `from` says where `at` itself starts. */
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

/** Suggests a known name only if it is near: a slip in a third of the letters, or one name within the other. */
export function unknownName(what: string, name: unknown, known: Iterable<string>): string {
  const typed = String(name).slice(0, 80).toLowerCase();
  let [advice, least] = ["", Infinity];
  for (const other of known) {
    const lower = other.toLowerCase();
    const distance = leven(typed, lower);
    const [short, long] = [typed, lower].sort((a, b) => a.length - b.length);
    const swapped = distance === 2 && String(typed.split("").sort()) === String(lower.split("").sort());
    const near = distance <= Math.max(1, long.length / 3) && distance < long.length;
    if (distance < least && (near || swapped || (short.length > 2 && long.includes(short))))
      [advice, least] = [` Did you mean "${other}"?`, distance];
  }
  return `Unknown ${what} ${JSON.stringify(name)}.${advice}`;
}

/** Parses a value with a schema, or throws a ValidationError. */
export function checked<T>(schema: v.GenericSchema<unknown, T>, value: unknown, at: JsonPath = []): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [first] = result.issues;
  // A missing field is often a misspelt one, so report an unknown key beside it first.
  const missing = first.type === "strict_object" && first.input === undefined;
  const isUnknownSibling = ({ expected, path }: typeof first) =>
    expected === "never" && path?.at(-1)?.input === first.path?.at(-1)?.input;
  const issue = (missing && v.safeParse(schema, value).issues?.find(isUnknownSibling)) || first;
  throw new ValidationError(issue.message, [...at, ...(issue.path ?? []).map(({ key }) => key as string | number)]);
}

/** A strict object schema that suggests the nearest key for a misspelt one. */
export function shape<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, ({ expected, input, received }) => {
    if (expected === "never") return unknownName("field", input, Object.keys(entries));
    return expected === "Object" ? `Expected an object, not ${received}.` : `The field ${expected} is missing.`;
  });
}

/** An enum schema that suggests the nearest name for a misspelt one. */
export function oneOf<const Names extends readonly string[]>(names: Names) {
  return v.picklist(names, ({ input }) => {
    const message = unknownName("choice", input, names);
    return message.endsWith("?") ? message : `${message} The choices are ${names.join(", ")}.`;
  });
}
