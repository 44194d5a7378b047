// The renderer, lights and camera that the three.js sides share.

import * as THREE from "three";
import { AMBIENT, BACKGROUND, COLOR, FOV, HEIGHT, SUN, WIDTH } from "../page/scenes.ts";
import { CONTEXT } from "./context.ts";
import { filtered } from "./three-antialias.ts";

THREE.ColorManagement.enabled = false;

export function rendererOn(canvas, antialias = true) {
  const renderer = new THREE.WebGLRenderer({ canvas, context: canvas.getContext("webgl2", { ...CONTEXT, antialias }) });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.debug.checkShaderErrors = false;
  return renderer;
}

export const lambert = () => new THREE.MeshLambertMaterial({ color: new THREE.Color(...COLOR) });

export function litScene(canvas, { near, far }, antialias = "multisample") {
  const renderer = rendererOn(canvas, antialias === "multisample");
  const draw = filtered(renderer, antialias);
  renderer.setClearColor(new THREE.Color(...BACKGROUND));
  const camera = new THREE.PerspectiveCamera(FOV, WIDTH / HEIGHT, near, far);
  // Lambert's law in three.js divides by pi.
  const sun = new THREE.DirectionalLight(0xffffff, SUN.intensity * Math.PI);
  sun.position.set(...SUN.toward);
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, AMBIENT * Math.PI));
  function render({ position, target }) {
    camera.position.set(...position);
    camera.lookAt(...target);
    draw(scene, camera);
  }
  return { scene, render };
}
