import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Profile = component("Profile", "The route's elevation profile, with the distance and climb so far.", {
  enabled: field.toggle(true, "Whether it shows."),
});
