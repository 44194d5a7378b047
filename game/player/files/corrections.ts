// Fields for correcting what a reader assumed about a file.

import type { Corrections } from "../../../engine/formats/types.ts";
import { html } from "../ui/dom.ts";

type Key = keyof Corrections;
type Correct = (key: Key, value: unknown) => void;

/** A list of options, or the reading of what is typed, which is undefined for text that makes no sense. */
type Entry = { label: string } & ({ options: string[] } | { example: string; parse(text: string): unknown });

function numbersIn(text: string): number[] | undefined {
  const numbers = text
    .trim()
    .split(/\s*[x×;]\s*|,?\s+/)
    .map((word) => Number(word.replace(",", ".") || NaN));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

const ENTRIES: Record<Key, Entry> = {
  encoding: { label: "Encoding", options: ["luma", "terrain-rgb", "terrarium"] },
  units: { label: "Unit", options: ["metres", "feet", "kilometres"] },
  cellSize: {
    label: "Metres",
    example: "30 x 30",
    parse(text) {
      const sides = numbersIn(text);
      return sides && sides.length <= 2 && sides.every((side) => side > 0) ? [sides[0], sides.at(-1)] : undefined;
    },
  },
  noData: {
    label: "Marker",
    example: "-9999",
    parse: (text) => (text.trim() === "none" ? "none" : numbersIn(text)?.[0]),
  },
  width: {
    label: "Width",
    example: "columns",
    parse: (text) => (/^\s*[1-9]\d*\s*$/.test(text) ? Number(text) : undefined),
  },
  sample: { label: "Sample", options: ["uint8", "uint16", "int16", "float32"] },
  byteOrder: { label: "Byte order", options: ["little", "big"] },
  firstRow: { label: "First row", options: ["north", "south"] },
  decimal: { label: "Decimal mark", options: [".", ","] },
  labels: { label: "Labels", options: ["none", "row", "column", "both"] },
};

const shown = (value: Corrections[Key]): string =>
  [value ?? []]
    .flat()
    .map((part) => (typeof part === "number" ? Number(part.toPrecision(Array.isArray(value) ? 5 : 7)) : part))
    .join(" x ");

/** `correct` gets undefined when the field is emptied, which leaves the choice to the reader again. */
export function correctionField(key: Key, value: Corrections[Key], correct: Correct): HTMLElement {
  const entry = ENTRIES[key];
  const field =
    "options" in entry
      ? html(
          "select",
          { name: key },
          value === undefined && html("option", { value: "" }, "unknown"),
          ...entry.options.map((option) => html("option", {}, option)),
        )
      : html("input", { name: key, placeholder: entry.example, autocomplete: "off" });
  field.value = shown(value);
  field.addEventListener("change", () => {
    const text = field.value;
    const read = text === "" ? undefined : "parse" in entry ? entry.parse(text) : text;
    field.setCustomValidity(text !== "" && read === undefined ? `“${text}” cannot be read as this.` : "");
    if (field.reportValidity()) correct(key, read);
  });
  return html("label", { class: "field" }, html("span", {}, entry.label), field);
}

export function withCorrection(corrections: Corrections, key: Key, value: unknown): Corrections {
  return Object.fromEntries(Object.entries({ ...corrections, [key]: value }).filter(([, each]) => each !== undefined));
}

/** For a file that could not be read: the corrections that its message asks for, if any, and those already tried. */
export function correctionForm(message: string, tried: Corrections, retry: (given: Corrections) => void) {
  const asked = (key: Key) => /\bcorrections?\b/.test(message) && message.includes(`"${key}"`);
  const keys = (Object.keys(ENTRIES) as Key[]).filter((key) => asked(key) || key in tried);
  if (keys.length === 0) return undefined;
  let given = tried;
  const submit = (event: Event) => {
    event.preventDefault();
    retry(given);
  };
  return html(
    "form",
    { onsubmit: submit },
    ...keys.map((key) => correctionField(key, tried[key], (_, value) => (given = withCorrection(given, key, value)))),
    html("button", { class: "primary" }, "Open"),
  );
}
