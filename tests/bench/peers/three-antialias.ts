// Anti-aliasing for three.js other than by multisampling: the scene goes to a texture, which a filter then reads.

import * as THREE from "three";
import { HEIGHT, WIDTH } from "../page/scenes.ts";

/** The target's size over the canvas's, and the filter's bilinear taps, in pixels of the canvas. */
const MODES = {
  filter: { scale: 1, taps: ["-0.2, -0.2", "0.2, 0.2"] },
  // Each tap is the mean of four samples.
  supersample: { scale: 4, taps: ["-0.25, -0.25", "0.25, -0.25", "-0.25, 0.25", "0.25, 0.25"] },
};

/** Gives a replacement for `renderer.render`. */
export function filtered(renderer, mode) {
  if (!MODES[mode]) return (scene, camera) => renderer.render(scene, camera);
  const { scale, taps } = MODES[mode];
  const target = new THREE.WebGLRenderTarget(WIDTH * scale, HEIGHT * scale);
  const sum = taps.map((tap) => `texture2D(map, (gl_FragCoord.xy + vec2(${tap})) / vec2(${WIDTH}, ${HEIGHT}))`);
  const material = new THREE.ShaderMaterial({
    uniforms: { map: { value: target.texture } },
    vertexShader: "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }",
    fragmentShader: `uniform sampler2D map; void main() { gl_FragColor = (${sum.join(" + ")}) / ${taps.length}.0; }`,
    depthTest: false,
  });
  const quad = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), { frustumCulled: false });
  return (scene, camera) => {
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    renderer.render(quad, camera);
  };
}
