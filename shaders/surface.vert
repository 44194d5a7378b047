// Every surface's vertex shader. gl/features.ts picks the defines, so a material pays only for what it turns on.

#include "view.glsl"
#define VARYING out
#include "varyings.glsl"
#include "lighting.glsl"
#include "colormaps.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 5) in vec4 aColor;
#ifdef INSTANCED
layout(location = 6) in vec4 tint;
layout(location = 7) in float aEntity;
uniform sampler2D matrices;  // see gl/matrices.ts
uniform vec3 dataScale;  // from the geometry's units to its entity's
uniform vec3 dataOffset;

vec4 modelRow(int row) {
  const int PAGE_BITS = 8;
  int page = int(aEntity) >> PAGE_BITS;
  vec4 entity = texelFetch(matrices, ivec2(3 * (int(aEntity) - (page << PAGE_BITS)) + row, page), 0);
  return vec4(entity.xyz * dataScale, entity.w + dot(entity.xyz, dataOffset));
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
uniform sampler2D colors;
uniform float pointSize;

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

#ifdef IN_TERRAIN_SHADOW
#include "shadow.glsl"
#endif

#ifdef CUSTOM_VERTEX
uniform vec4 parameters;
#include "custom vertex"
#endif

vec3 vertexColor(Vertex vertex) {
#if defined(COLOR_VERTEX)
  return aColor.rgb;
#elif defined(COLOR_HEIGHT)
  return vec3(vertex.height);
#elif defined(COLOR_JET)
  return jet(vertex.height);
#elif defined(COLOR_RAMP) && !defined(PIXEL_HEIGHT)
  return ramped(vertex.height);
#elif defined(COLOR_PICTURE)
  // Corner vertices take the centres of the corner pixels, so a picture of equal size maps one to one.
  vec2 size = vec2(textureSize(colors, 0));
  return textureLod(colors, (vec2(vertex.uv.x, 1.0 - vertex.uv.y) * (size - 1.0) + 0.5) / size, 0.0).rgb;
#else
  return vec3(1.0);
#endif
}

void main() {
  Vertex vertex = fetchVertex();
#ifdef CUSTOM_VERTEX
  vertex.position = displace(vertex.position, vertex.normal);
#endif
  mat3x4 toWorld = mat3x4(modelRow(0), modelRow(1), modelRow(2));
  vec3 position = vec4(vertex.position, 1.0) * toWorld;
  mat3 rows = mat3(toWorld);
  // The cofactor matrix carries normals through any stretch or mirroring, with no inverse.
  vec3 normal = normalize(vertex.normal * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])));
#ifdef BILLBOARD
  position += (cameraRight * vertex.normal.x + cameraUp * vertex.normal.y) * length(transpose(rows)[0]);
#endif
  gl_Position = viewProjection * vec4(position, 1.0);
#ifdef POINTS
  gl_PointSize = max(pointSize * pixelScale, 1.0);
#endif

#ifdef PIXEL_COLOR
  vColor = asLight(vertexColor(vertex) * tint.rgb);
#endif
#ifdef INSTANCED
  vOpacity = tint.a;
#endif
#ifdef IN_TERRAIN_SHADOW
  vSunShare = sunShare = sunPastTerrain(position);
#endif
#ifdef WALL
  vWallNormal = normal;
#endif
#if defined(SHADE_GOURAUD) && defined(FACETED)
  vCorner = position;
#elif defined(SHADE_GOURAUD)
  vBackColor = lit(vColor, position, -normal);
  vColor = lit(vColor, position, normal);
#endif
#ifdef PIXEL_POSITION
  vPosition = position;
#endif
#ifdef PIXEL_LOCAL
  vLocal = vertex.position;
#endif
#ifdef PIXEL_NORMAL
  vNormal = normal;
#endif
#ifdef PIXEL_UV
  vUv = mix(textureWindow.xy, textureWindow.zw, vertex.uv);
#endif
#ifdef PIXEL_HEIGHT
  vHeight = vertex.height;
#endif
#ifdef PROBE
  vInstance = float(gl_InstanceID);
#endif
}
