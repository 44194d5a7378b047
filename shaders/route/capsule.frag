// Coverage from the distance to the segment, so edges are smooth without multisampling.

uniform vec4 color;
uniform float radius;

in vec3 vPixel;
in float vLength;
out vec4 fragColor;

void main() {
  vec2 pixel = vPixel.xy / vPixel.z;
  float away = length(vec2(pixel.x - clamp(pixel.x, 0.0, vLength), pixel.y));
  fragColor = vec4(color.rgb, color.a * clamp(radius + 0.5 - away, 0.0, 1.0));
}
