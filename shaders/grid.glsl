// The height-field assignment's vertex shader. Positions are (column, height from 0 to 1, row).

// The same buffer as aPosition, one column or one row along. Off the grid, a neighbour is the vertex itself.
layout(location = 1) in vec3 aWest;
layout(location = 2) in vec3 aEast;
layout(location = 3) in vec3 aNorth;
layout(location = 4) in vec3 aSouth;

uniform int mode;  // 0 for keys 1 to 3, and 1 for key 4
uniform float scale;
uniform float exponent;

// pow is undefined at 0.
float powOrZero(float y) {
  return y > 0.0 ? pow(y, exponent) : 0.0;
}

Vertex fetchVertex() {
  vec3 position = aPosition;
  float grey = position.y;
  float slopeGain = 1.0;
  if (mode == 1) {
    position = (aPosition + aWest + aEast + aNorth + aSouth) / 5.0;
    grey = powOrZero(position.y);
    slopeGain = scale * exponent * grey / max(position.y, 1e-6);  // the derivative of the next line
    position.y = scale * grey;
  }
  vec3 normal = cross(aSouth - aNorth, aEast - aWest) * vec3(slopeGain, 1.0, slopeGain);
  vec2 uv = vec2(aPosition.x / boxMax.x, 1.0 - aPosition.z / boxMax.z);
  return Vertex(position, normal, uv, grey);
}
