// What surface.vert passes to surface.frag. Only what is read is interpolated.

#if defined(POINT_LIGHTS) && (defined(HAS_NORMAL) || defined(TERRAIN))
#define HAS_POSITION
#endif
#if defined(OVER_TERRAIN) && defined(SUN_SHADOWS)
#define RECEIVE_TERRAIN_SHADOW
VARYING float vSunVisibility;
#endif
#if defined(MESH_SHADOWS) && defined(SUN_SHADOWS) && !defined(SPRITE)
#define RECEIVE_MESH_SHADOW
#define HAS_POSITION
#endif
#ifdef HAS_COLOR
VARYING vec3 vColor;
#endif
#ifdef INSTANCED
VARYING float vOpacity;
#endif
#ifdef HAS_POSITION
VARYING vec3 vPosition;
#endif
#ifdef HAS_LOCAL
VARYING vec3 vLocal;
#endif
#ifdef HAS_NORMAL
VARYING vec3 vNormal;
#endif
#ifdef HAS_UV
VARYING vec2 vUv;
#endif
#ifdef HAS_HEIGHT
VARYING float vHeight;
#endif
#ifdef WALL
VARYING vec3 vWallNormal;
VARYING float vBelowRim;
#endif
#ifdef MODEL
#include "primitive.glsl"
#endif
#ifdef PICKING
VARYING float vInstance;
#endif
