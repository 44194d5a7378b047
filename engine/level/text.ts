// Parses a level file's text: JSON with comments and trailing commas.

import stripJsonComments from "strip-json-comments";
import { ValidationError } from "../core/validation.ts";
import { MAX_LEVEL_CHARACTERS } from "./schema.ts";

export interface LevelText {
  /** The file's name, for messages. */
  name: string;
  text: string;
}

const normalize = (text: string) => text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");

/** The error as `file:line:column: message`. */
export const locate = async ({ name, text }: LevelText, error: ValidationError): Promise<Error> =>
  new Error((await import("./error-position.ts")).describeError(name, normalize(text), error));

export async function parseJson(file: LevelText): Promise<unknown> {
  if (file.text.length > MAX_LEVEL_CHARACTERS)
    throw new Error(`${file.name}: a level file holds at most ${MAX_LEVEL_CHARACTERS / 1e6} MB.`);
  try {
    return JSON.parse(stripJsonComments(normalize(file.text), { trailingCommas: true }));
  } catch {
    throw await locate(file, new ValidationError("This is not valid JSON."));
  }
}
