// Fields for correcting what a reader assumed about a file.

import { parseCorrection, UNIT_NAMES, type Corrections } from "ridgeline/tools";
import { labelled } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";

type Key = keyof Corrections;
type Correct = (key: Key, value: unknown) => void;

/** A list of options, or an example of what to type. */
type Entry = { label: string } & ({ options: string[] } | { example: string });

const ENTRIES: Record<Key, Entry> = {
  encoding: { label: "Encoding", options: ["luma", "terrain-rgb", "terrarium"] },
  base: { label: "Base", example: "-10000" },
  step: { label: "Step", example: "0.1" },
  units: { label: "Unit", options: UNIT_NAMES },
  crs: { label: "System", example: "EPSG code" },
  cellSize: { label: "Metres", example: "30 x 30" },
  noData: { label: "Marker", example: "-9999" },
  width: { label: "Width", example: "columns" },
  sample: { label: "Sample", options: ["uint8", "uint16", "int16", "float32"] },
  byteOrder: { label: "Byte order", options: ["little", "big"] },
  firstRow: { label: "First row", options: ["north", "south"] },
  decimal: { label: "Decimal mark", options: [".", ","] },
  labels: { label: "Labels", options: ["none", "row", "column", "both"] },
  bands: { label: "Bands", example: "3, 2, 1" },
  stretch: { label: "Range", example: "0, 3000" },
  fit: { label: "Fit", options: ["coordinates", "stretch"] },
};

const shown = (key: Key, value: Corrections[Key]): string =>
  [value ?? []]
    .flat()
    .map((part) => (typeof part === "number" ? Number(part.toPrecision(Array.isArray(value) ? 5 : 7)) : part))
    .join(key === "cellSize" ? " x " : ", ");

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
  field.value = shown(key, value);
  field.addEventListener("change", () => {
    let read: unknown;
    try {
      if (field.value.trim()) read = parseCorrection(key, field.value);
      field.setCustomValidity("");
    } catch (error) {
      field.setCustomValidity((error as Error).message);
    }
    if (field.reportValidity()) correct(key, read);
  });
  return labelled(html("span", {}, entry.label), field);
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
  const correct: Correct = (key, value) => (given = withCorrection(given, key, value));
  const fields = keys.map((key) => correctionField(key, tried[key], correct));
  return html("form", { onsubmit: submit }, ...fields, html("button", { class: "primary" }, "Open"));
}
