import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Attachment = component("Attachment", "Makes the Transform relative to a part of the parent's mesh.", {
  joint: field.text("", "A joint or node of the parent's model, which this entity moves and turns with."),
  anchor: field.choice(["origin", "top", "bottom"], "With no joint, a point of the parent's bounding box."),
});
