// One colour, for lines and for passes that want only depth.

uniform vec3 solidColor;
out vec4 outColor;

void main() {
  outColor = vec4(solidColor, 1.0);
}
