// glTF's alpha modes.

uniform float alphaCutoff;

float primitiveAlpha(float texelAlpha) {
  float alpha = texelAlpha * baseColorFactor.a;
#ifdef VERTEX_ALPHA
  alpha *= vAlpha;
#endif
#if defined(MODEL_BLEND)
  return alpha;
#elif defined(MODEL_MASK)
  if (alpha < alphaCutoff) discard;
#endif
  return 1.0;
}
