// Vertices of an ordinary mesh.

layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;

Vertex fetchVertex() {
  return Vertex(aPosition, aNormal, aUv, (aPosition.y - boxMin.y) / max(boxMax.y - boxMin.y, 1e-30));
}
