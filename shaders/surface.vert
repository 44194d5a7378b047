// Every surface's vertex shader. render/variant.ts picks the defines.

#include "view.glsl"
#define VARYING out
#include "varyings.glsl"
#include "lighting.glsl"
#include "colormaps.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 5) in vec4 aColor;
#ifdef INSTANCED
layout(location = 6) in vec4 aTint;
layout(location = 7) in float aEntity;
uniform sampler2D matrices;  // see render/matrix-texture.ts
uniform vec3 geometryScale;  // from the geometry's units to its entity's
uniform vec3 geometryOffset;

vec4 modelRow(int row) {
  const int PAGE_BITS = 8;
  int page = int(aEntity) >> PAGE_BITS;
  vec4 entity = texelFetch(matrices, ivec2(3 * (int(aEntity) - (page << PAGE_BITS)) + row, page), 0);
  return vec4(entity.xyz * geometryScale, entity.w + dot(entity.xyz, geometryOffset));
}
#else
uniform vec4 tint;
uniform mat4 model;

vec4 modelRow(int row) {
  return transpose(model)[row];
}
#endif

uniform vec3 boxMin;  // around the geometry, in its own units
uniform vec3 boxMax;
uniform vec4 textureWindow;
uniform sampler2D vertexColorMap;
uniform float pointSize;
uniform vec2 pictureSize;
uniform vec4 parameters;
uniform float firstInstance;  // the slot at which this draw begins

struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  float height;  // from 0 to 1, for colouring
};

#if defined(GRID)
#include "grid.glsl"
#elif defined(TERRAIN)
#include "patch.glsl"
#else
#include "mesh.glsl"
#endif

#ifdef MODEL
#include "primitive-vertex.glsl"
#endif
#ifdef INFLUENCES
#include "pose.glsl"
#endif
#ifdef RECEIVE_TERRAIN_SHADOW
#include "shadow.glsl"
#endif

#ifdef MATERIAL_VERTEX
#include "material vertex"
#endif
#ifdef CUSTOM_VERTEX
#include "custom vertex"
#endif

vec3 vertexColor(Vertex vertex) {
#if defined(COLOR_VERTEX)
  return decodeColor(aColor.rgb);
#elif defined(COLOR_HEIGHT)
  return decodeColor(vec3(vertex.height));
#elif defined(COLOR_JET)
  return decodeColor(jet(vertex.height));
#elif defined(COLOR_RAMP) && !defined(HAS_HEIGHT)
  return sampleRampMap(vertex.height);
#elif defined(COLOR_PICTURE)
  // Corner vertices take the centres of the corner pixels, so a picture of equal size maps one to one.
  vec2 size = vec2(textureSize(vertexColorMap, 0));
  vec2 uv = (vec2(vertex.uv.x, 1.0 - vertex.uv.y) * (size - 1.0) + 0.5) / size;
  return decodeColor(textureLod(vertexColorMap, uv, 0.0).rgb);
#else
  return vec3(1.0);
#endif
}

void main() {
  Vertex vertex = fetchVertex();
#ifdef INFLUENCES
  poseVertex(vertex);
#endif
#ifdef CUSTOM_VERTEX
  vertex.position = displace(vertex.position, vertex.normal);
#endif
  mat3x4 toWorld = mat3x4(modelRow(0), modelRow(1), modelRow(2));
  vec3 position = vec4(vertex.position, 1.0) * toWorld;
  mat3 rows = mat3(toWorld);
  // The cofactor matrix carries normals through any scaling or mirroring, with no inverse.
  vec3 normal = normalizeOrZero(vertex.normal * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])));
#ifdef SPRITE
  vec2 sides = pictureSize * abs(textureWindow.zw - textureWindow.xy);
  sides *= vertex.position.xy * vec2(length(transpose(rows)[0]), length(transpose(rows)[1])) / max(sides.x, sides.y);
  normal = vec3(0.0, 1.0, 0.0);  // lit as the ground is
#ifdef UPRIGHT
  position = vec4(0.0, 0.0, 0.0, 1.0) * toWorld + normalizeOrZero(cameraRight * vec3(1.0, 0.0, 1.0)) * sides.x + normal * sides.y;
#else
  position = vec4(0.0, 0.0, 0.0, 1.0) * toWorld + cameraRight * sides.x + cameraUp * sides.y;
#endif
#endif
#ifdef BILLBOARD
  position += (cameraRight * vertex.normal.x + cameraUp * vertex.normal.y) * length(transpose(rows)[0]);
#endif
  gl_Position = viewProjection * vec4(position, 1.0);
#ifdef POINTS
  gl_PointSize = max(pointSize * pixelScale, 1.0);
#endif

#if defined(INSTANCED) && defined(HAS_COLOR)
  vColor = vertexColor(vertex) * decodeColor(aTint.rgb);
  vOpacity = aTint.a;
#elif defined(HAS_COLOR)
  vColor = vertexColor(vertex) * tint.rgb;
#endif
#ifdef MODEL
  applyPrimitive(vertex, rows);
#endif
#ifdef RECEIVE_TERRAIN_SHADOW
  vSunVisibility = sunVisibility = terrainShadow(position);
#endif
#ifdef WALL
  vWallNormal = normal;
#endif
#ifdef MATERIAL_VERTEX
  shadeVertex(position, normal);
#endif
#ifdef HAS_POSITION
  vPosition = position;
#endif
#ifdef HAS_LOCAL
  vLocal = vertex.position;
#endif
#ifdef HAS_NORMAL
  vNormal = normal;
#endif
#ifdef HAS_UV
  vUv = mix(textureWindow.xy, textureWindow.zw, vertex.uv);
#endif
#ifdef HAS_HEIGHT
  vHeight = vertex.height;
#endif
#ifdef PICKING
  vInstance = firstInstance + float(gl_InstanceID);
#endif
}
