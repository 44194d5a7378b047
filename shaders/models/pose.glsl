// Morphing and skinning, from a batch's pose table. See scene/pose-table.ts and render/models/pose-bindings.ts.

layout(location = 8) in vec4 aJoints;
layout(location = 9) in vec4 aWeights;

uniform sampler2D poses;
uniform sampler2D poseStarts;
uniform int firstPosedEntity;

mat3x4 poseMatrix(int index) {
  ivec2 at = ivec2(3 * (index & 255), index >> 8);
  return mat3x4(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0), texelFetch(poses, at + ivec2(2, 0), 0));
}

#ifdef MORPHS
layout(location = 10) in vec3 aMorphs;  // the first delta, the first weight, and how many targets
uniform sampler2D morphDeltas;
uniform int jointCount;

void morphVertex(inout Vertex vertex, int pose) {
  for (int target = 0; target < int(aMorphs.z); target++) {
    int index = int(aMorphs.y) + target;
    int texel = 3 * (pose + jointCount) + (index >> 2);
    float weight = texelFetch(poses, ivec2(texel % 768, texel / 768), 0)[index & 3];
    if (weight == 0.0) continue;
    int delta = 2 * (int(aMorphs.x) + target);
    ivec2 at = ivec2(delta & 4095, delta >> 12);
    vertex.position += weight * texelFetch(morphDeltas, at, 0).xyz;
    vertex.normal += weight * texelFetch(morphDeltas, at + ivec2(1, 0), 0).xyz;
  }
}
#endif

void poseVertex(inout Vertex vertex) {
  int slot = int(aEntity) - firstPosedEntity;
  int pose = int(texelFetch(poseStarts, ivec2(slot & 255, slot >> 8), 0).r);
#ifdef MORPHS
  morphVertex(vertex, pose);
#endif
  mat3x4 skin = aWeights.x * poseMatrix(pose + int(aJoints.x));
#if INFLUENCES > 1
  skin += aWeights.y * poseMatrix(pose + int(aJoints.y));
#endif
#if INFLUENCES > 2
  skin += aWeights.z * poseMatrix(pose + int(aJoints.z));
#endif
#if INFLUENCES > 3
  skin += aWeights.w * poseMatrix(pose + int(aJoints.w));
#endif
  mat3 rows = mat3(skin);
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  float handedness = sign(dot(rows[0], cofactors[0]));
  vertex.position = vec4(vertex.position, 1.0) * skin;
  vertex.normal = handedness * vertex.normal * cofactors;
#ifdef TANGENTS
  vTangent = vec4(aTangent.xyz * rows, aTangent.w * handedness);
#endif
}
