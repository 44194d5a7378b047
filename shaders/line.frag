// Wire and guides, in one colour.

uniform vec3 lineColor;
out vec4 outColor;

void main() {
  outColor = vec4(lineColor, 1.0);
}
