// The JSON Schema that gives editors completion in level files, derived from the declarations.

import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import type { Component } from "../engine/core/component.ts";
import { playSchemas } from "../engine/level/play-schema.ts";
import { levelSchema } from "../engine/level/schema.ts";
import { nameSchema } from "../engine/level/prefab.ts";

function componentSchema({ fields, help }: Component): v.GenericSchema {
  const entries = Object.entries(fields).map(([key, field]) => [
    key,
    v.optional(v.pipe(field.schema, v.description(field.help)), field.initial),
  ]);
  return v.pipe(v.strictObject(Object.fromEntries(entries)), v.description(help));
}

export function levelJsonSchema(components: readonly Component[]): object {
  const entity: v.GenericSchema = v.strictObject({
    name: v.optional(nameSchema),
    parent: v.optional(v.pipe(v.string(), v.description("The name of the entity that its Transform is relative to."))),
    template: v.optional(v.pipe(v.string(), v.description("The template that it starts from."))),
    children: v.optional(v.array(v.lazy(() => entity))),
    ...Object.fromEntries(components.map((type) => [type.name, v.optional(componentSchema(type))])),
  });
  // Checks that JSON Schema cannot express are left to the engine.
  return toJsonSchema(levelSchema(entity, playSchemas), {
    definitions: { entity },
    typeMode: "input",
    errorMode: "ignore",
  });
}
