// Parses a level file's text, and finds an error's line and column in it.

import { parse, parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import type { ValidationError } from "../core/validation.ts";
import { MAX_LEVEL_CHARACTERS } from "./schema.ts";

export interface LevelText {
  /** The file's name, for messages. */
  name: string;
  text: string;
}

const DIALECT = { allowTrailingComma: true };

const stripBom = (text: string) => text.replace(/^\uFEFF/, "");

function errorAt({ name, text }: LevelText, offset: number, message: string): Error {
  const lines = stripBom(text)
    .slice(0, offset)
    .split(/\r\n?|\n/);
  return new Error(`${name}:${lines.length}:${lines[lines.length - 1].length + 1}: ${message}`);
}

function readWith<Result>(
  read: (...all: Parameters<typeof parse>) => Result,
  file: LevelText,
  errors: ParseError[] = [],
) {
  try {
    return read(stripBom(file.text), errors, DIALECT);
  } catch (cause) {
    throw new Error(`${file.name}: its brackets are nested too deeply.`, { cause });
  }
}

/** Comments and trailing commas are allowed. */
export function parseJson(file: LevelText): unknown {
  if (file.text.length > MAX_LEVEL_CHARACTERS)
    throw new Error(`${file.name}: a level file holds at most ${MAX_LEVEL_CHARACTERS / 1e6} MB.`);
  const errors: ParseError[] = [];
  const value: unknown = readWith(parse, file, errors);
  if (errors.length === 0) return value;
  const words = printParseErrorCode(errors[0].error)
    .replaceAll(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw errorAt(file, errors[0].offset, `This is not valid JSON: ${words}.`);
}

/** The error as `file:line:column: message`, at the deepest part of its path that the text has. */
export function locate(file: LevelText, { at, message }: ValidationError): Error {
  let node = readWith(parseTree, file);
  let offset = node?.offset ?? 0;
  for (const step of at) {
    const child: Node | undefined =
      node?.type === "array"
        ? node.children?.[Number(step)]
        : node?.children?.findLast((entry) => entry.children?.[0].value === step);
    if (!child) break;
    offset = child.offset;
    node = child.type === "property" ? child.children?.[1] : child;
  }
  return errorAt(file, offset, message);
}
