// One colour, for lines and for passes that want only depth.

uniform vec4 solidColor;
out vec4 outColor;

void main() {
  outColor = solidColor;
}
