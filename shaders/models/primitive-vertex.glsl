// A model's texture coordinates, tangents and base colour.

layout(location = 3) in vec4 aTangent;
layout(location = 4) in vec2 aSecondUv;

uniform vec4 uvRows[2 * (EXTRA_UVS + 1)];  // two rows of a transform for each slot, with the set in w

vec2 slotUv(int slot) {
  vec3 uv = vec3(mix(aUv, aSecondUv, uvRows[2 * slot].w), 1.0);
  return vec2(dot(uv, uvRows[2 * slot].xyz), dot(uv, uvRows[2 * slot + 1].xyz));
}

// `rows` takes the model to the world.
void applyPrimitive(inout Vertex vertex, mat3 rows) {
  vColor *= baseColorFactor.rgb;
  vertex.uv = slotUv(0);
#if EXTRA_UVS > 0
  for (int i = 0; i < EXTRA_UVS; i++) vMapUv[i] = slotUv(i + 1);
#endif
#ifdef TANGENTS
#ifndef INFLUENCES
  vTangent = aTangent;
#endif
  // Negated in a mirror, as the normal is, for the fragment shader to turn back.
  vTangent.xyz = normalizeOrZero(vTangent.xyz * rows) * sign(determinant(rows));
#endif
#ifdef VERTEX_ALPHA
  vAlpha = aColor.a;
#endif
}
