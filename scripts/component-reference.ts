// The component reference page, derived from the declarations.

import type { Component } from "../engine/core/component.ts";
import type { Field, FieldGroup } from "../engine/core/fields.ts";
import { keysByGroup } from "../engine/editor/field-groups.ts";
import { hex } from "../game/player/ui/format.ts";

const code = (value: unknown) => `\`${JSON.stringify(value)}\``;
const rounded = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));

function accepts({ kind, options, min, max, unit, integer, initial }: Field<unknown, unknown>): string {
  if (options) return options.map((option) => `\`${option}\``).join(", ");
  const names = {
    toggle: "true or false",
    color: "colour",
    text: "text",
    file: "file",
    entity: "entity name",
    data: "JSON",
    choice: "",
  };
  if (kind !== "number" && kind !== "vector") return names[kind];
  const what = kind === "vector" ? `${(initial as number[]).length} numbers` : integer ? "whole number" : "number";
  const limits =
    min === undefined ? "" : max === undefined ? `, ${rounded(min)} or more` : `, ${rounded(min)} to ${rounded(max)}`;
  return what + limits + (unit ? ` (${unit})` : "");
}

const shownDefault = ({ kind, initial }: Field<unknown, unknown>) =>
  code(kind === "color" ? hex(initial as number[]) : initial);

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

function groupHeading({ label, when }: FieldGroup): string {
  const conditions = when.map(
    ({ path, values }) => `\`${path}\` is ${either.format(values.map((value) => `\`${String(value)}\``))}`,
  );
  return `### ${label}\n\n${conditions.length > 0 ? `Applies when ${conditions.join(" and ")}.\n\n` : ""}`;
}

function section({ name, help, fields }: Component): string {
  const row = (key: string) =>
    `| \`${key}\` | ${accepts(fields[key])} | ${shownDefault(fields[key])} | ${fields[key].help} |`;
  const tables = [...keysByGroup(fields)].map(([group, keys]) => {
    const table = ["| Field | Accepts | Default | Meaning |", "| --- | --- | --- | --- |", ...keys.map(row)].join("\n");
    return (group ? groupHeading(group) : "") + table;
  });
  return [`## ${name}`, help, ...tables].join("\n\n");
}

export function componentReference(components: readonly Component[]): string {
  const opening =
    "Each field is a property path, `entity.Component.field`. `npm run generate` writes this page from the declarations.";
  return `${["# Components", opening, ...components.map(section)].join("\n\n")}\n`;
}
