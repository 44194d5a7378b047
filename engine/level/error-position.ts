// Finds the line and column of an error in a level's text. It needs a syntax tree, so it loads only for an error.

import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import type { JsonPath, ValidationError } from "../core/validation.ts";

/** The offset of the deepest part of the path that the text has. */
function offsetOf(node: Node | undefined, [step, ...rest]: JsonPath): number | undefined {
  if (step === undefined) return undefined;
  const child =
    node?.type === "array"
      ? node.children?.[Number(step)]
      : node?.children?.findLast((entry) => entry.children?.[0].value === step);
  return child && (offsetOf(child.type === "property" ? child.children?.[1] : child, rest) ?? child.offset);
}

/** A syntax error in the text takes the place of `error`. */
export function describeError(name: string, text: string, { at, message }: ValidationError): string {
  const errors: ParseError[] = [];
  let root;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    return `${name}: its brackets are nested too deeply.`;
  }
  const words = errors[0] && printParseErrorCode(errors[0].error).replaceAll(/\B[A-Z]/g, " $&");
  if (words) message = `This is not valid JSON: ${words.toLowerCase()}.`;
  const lines = text.slice(0, errors[0]?.offset ?? offsetOf(root, at) ?? root?.offset).split("\n");
  return `${name}:${lines.length}:${lines.at(-1)!.length + 1}: ${message}`;
}
