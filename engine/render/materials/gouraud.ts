// Blinn-Phong lighting at each vertex.

import type { MaterialDefinition, MaterialShader } from "../material.ts";
import phong from "./phong.ts";

const smooth: MaterialShader = {
  vertex: `out vec3 vBackColor;
    void shadeVertex(vec3 position, vec3 normal) {
      vBackColor = blinnPhong(vColor, position, -normal);
      vColor = blinnPhong(vColor, position, normal);
    }`,
  fragment: `in vec3 vBackColor;
    vec3 shadeFragment(vec3 color, vec3 normal) { return gl_FrontFacing ? color : vBackColor; }`,
  inputs: ["lights", "vertexColor"],
};

/** Only the fragment shader knows a triangle's normal, so it does the lighting, at one corner. */
const flat: MaterialShader = {
  vertex: `flat out vec3 vCorner;
    void shadeVertex(vec3 position, vec3 normal) { vCorner = position; }`,
  fragment: `flat in vec3 vCorner;
    vec3 shadeFragment(vec3 color, vec3 normal) { return blinnPhong(color, vCorner, normal); }`,
  inputs: ["lights", "normal"],
};

const gouraud: MaterialDefinition = (surface) => {
  // A terrain's normals are in a texture, finer than its vertices.
  if (surface.geometry.kind === "terrain") return phong(surface);
  return surface.material.faceted && surface.primitive === "triangles" ? flat : smooth;
};
export default gouraud;
