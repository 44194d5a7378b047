// One draw of a surface. Most surfaces are one part; wire, guides and a terrain's walls add more.

import type { Vec3 } from "../core/fields.ts";
import type { Drawable, Instances } from "./vertex-array.ts";

/** What a feature adds to a program: the defines that turn it on, and the uniforms that it then reads. */
export interface Bindings<Uniforms> {
  defines: string[];
  uniforms: Partial<Uniforms>;
}

export interface Part<Uniforms = unknown> extends Partial<Bindings<Uniforms>> {
  drawable: Drawable;
  instances: Instances;
  /** Makes it lines of one colour, drawn over the faces. */
  lineColor?: Vec3;
  showsThrough?: boolean;
}
