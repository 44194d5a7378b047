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

/** Shadows are finer than vertices, so each pixel adds as much of the first light as reaches it. */
const shadowed: MaterialShader = {
  vertex: `out vec3 vBackColor, vSunlight, vBackSunlight;
    void shadeVertex(vec3 position, vec3 normal) {
      sunVisibility = 1.0;
      vSunlight = blinnPhong(vColor, position, normal);
      vBackSunlight = blinnPhong(vColor, position, -normal);
      sunVisibility = 0.0;
      vBackColor = blinnPhong(vColor, position, -normal);
      vColor = blinnPhong(vColor, position, normal);
    }`,
  fragment: `in vec3 vBackColor, vSunlight, vBackSunlight;
    vec3 shadeFragment(vec3 color, vec3 normal) {
      return gl_FrontFacing ? mix(color, vSunlight, sunVisibility) : mix(vBackColor, vBackSunlight, sunVisibility);
    }`,
  inputs: ["lights", "vertexColor", "normal"],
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
  if (surface.material.faceted && surface.primitive === "triangles") return flat;
  return surface.frame.bindings.some(({ defines }) => defines?.includes("MESH_SHADOWS")) ? shadowed : smooth;
};
export default gouraud;
