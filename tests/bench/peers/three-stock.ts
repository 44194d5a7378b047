// The stock materials and lights that come nearest to an assignment's shading, for three-level.ts. There is none for
// the gradient sky, the finite cube or Oregon's cloud, so those keep their least shaders.

import * as THREE from "three";

/** Lambert's law in three.js divides by pi. */
export function stockLights({ ambient, directional, point }) {
  const placed = (light, { vector }) => (light.position.set(...vector), light);
  return [
    new THREE.AmbientLight(new THREE.Color(...ambient), Math.PI),
    ...directional.map((each) => placed(new THREE.DirectionalLight(new THREE.Color(...each.color), Math.PI), each)),
    ...point.map((each) => placed(new THREE.PointLight(new THREE.Color(...each.color), Math.PI, 0, 0), each)),
  ];
}

/** Oregon's hill shading, baked into a colour for each triangle. */
function withOverheadColors(geometry, slopeScale) {
  const faces = geometry.toNonIndexed();
  const steepened = faces.clone().scale(...slopeScale);
  steepened.computeVertexNormals();
  const colors = steepened.attributes.normal.array.map((_, i, normals) => Math.abs(normals[i - (i % 3) + 1]));
  return faces.setAttribute("color", new THREE.BufferAttribute(colors, 3));
}

export function stockMesh(geometry, { defines, material, colors, slopeScale }, tint, { map, cube }) {
  const common = { color: new THREE.Color(...tint.slice(0, 3)), vertexColors: !!colors, map: map ?? null };
  if (defines.includes("SHADE_UNLIT")) return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(common));
  if (defines.includes("SHADE_OVERHEAD")) {
    const baked = new THREE.MeshBasicMaterial({ ...common, vertexColors: true });
    return new THREE.Mesh(withOverheadColors(geometry, slopeScale), baked);
  }
  if (defines.includes("SHADE_MIRROR")) {
    // A cube texture is looked up with X negated, and ours with Z: half a turn apart.
    const envMapRotation = new THREE.Euler(0, Math.PI, 0);
    return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ envMap: cube, envMapRotation }));
  }
  const Lit = material.specular > 0 ? THREE.MeshPhongMaterial : THREE.MeshLambertMaterial;
  return new THREE.Mesh(geometry, new Lit({ ...common, flatShading: defines.includes("FACETED") }));
}
