// Halves a picture. At the corner that four texels share, one bilinear tap is their mean.

uniform sampler2D source;

in vec2 vUv;
out vec4 outColor;

void main() {
  outColor = vec4(textureLod(source, vUv, 0.0).rgb, 1.0);
}
