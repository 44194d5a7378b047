// What one of a model's own materials adds to both shaders of a surface. See render/models/model-material.ts.

uniform vec4 baseColorFactor;

#if EXTRA_UVS > 0
VARYING vec2 vMapUv[EXTRA_UVS];
#endif
#ifdef TANGENTS
VARYING vec4 vTangent;
#endif
#if defined(COLOR_VERTEX) && (defined(MODEL_MASK) || defined(MODEL_BLEND))
#define VERTEX_ALPHA
VARYING float vAlpha;
#endif
