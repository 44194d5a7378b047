// The least of three.js that draws a lit box.

import {
  BoxGeometry,
  DirectionalLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";

const camera = new PerspectiveCamera();
camera.position.z = 3;
const scene = new Scene().add(new Mesh(new BoxGeometry(), new MeshLambertMaterial()), new DirectionalLight());
new WebGLRenderer({ canvas: document.querySelector("canvas") }).render(scene, camera);
