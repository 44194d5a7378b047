// Shorthand for the format tests.
import { readFile } from "../../../engine/formats/read.ts";
import { utf8 } from "../../bench/formats/writers.ts";

export const open = (name, content, options) =>
  readFile(name, typeof content === "string" ? utf8(content) : content, options);

export const dataOf = async (name, content, options) => (await open(name, content, options)).data;

export const rowsOf = ({ width, height, heights }) =>
  Array.from({ length: height }, (_, y) => Array.from(heights.subarray(y * width, (y + 1) * width)));

export const readRows = async (name, content, options) => rowsOf(await dataOf(name, content, options));

export const notesOf = ({ assumptions }) => assumptions.map(({ text }) => text).join(" ");

/** The ways that editors and Windows save the same text. */
export const resavings = {
  "a BOM": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  tabs: (text) => text.replaceAll(" ", "\t"),
  "blank lines": (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  "indents and trailing blanks": (text) => text.replaceAll("\n", " \n  "),
  comments: (text) => `# made 1,5 years ago; 3 3\n${text.replaceAll("\n", " # note\n")}`,
  "no last newline": (text) => text.trimEnd(),
};

/** The options that put `{ name: text or bytes }` beside a file. */
export const beside = (files) => ({
  sidecars: new Map(
    Object.entries(files).map(([name, content]) => [name, typeof content === "string" ? utf8(content) : content]),
  ),
});
