// What surface.vert hands to surface.frag. Only what the material reads is interpolated.

#ifdef PIXEL_COLOR
VARYING vec3 vColor;
#endif
#ifdef INSTANCED
VARYING float vOpacity;
#endif
#if defined(SHADE_GOURAUD) && !defined(FACETED)
VARYING vec3 vBackColor;
#endif
#if defined(SHADE_GOURAUD) && defined(FACETED)
flat VARYING vec3 vCorner;
#endif
#ifdef PIXEL_POSITION
VARYING vec3 vPosition;
#endif
#ifdef PIXEL_LOCAL
VARYING vec3 vLocal;
#endif
#ifdef PIXEL_NORMAL
VARYING vec3 vNormal;
#endif
#ifdef PIXEL_UV
VARYING vec2 vUv;
#endif
#ifdef PIXEL_HEIGHT
VARYING float vHeight;
#endif
#ifdef IN_TERRAIN_SHADOW
VARYING float vSunShare;
#endif
#ifdef WALL
VARYING vec3 vWallNormal;
VARYING float vBelowRim;
#endif
#ifdef PROBE
flat VARYING float vInstance;
#endif
