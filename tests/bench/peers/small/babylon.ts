// The least of Babylon.js that draws a lit box.

import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera";
import { Engine } from "@babylonjs/core/Engines/engine";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder";
import { Scene } from "@babylonjs/core/scene";

const scene = new Scene(new Engine(document.querySelector("canvas")));
scene.activeCamera = new TargetCamera("camera", new Vector3(0, 0, -3), scene);
new DirectionalLight("sun", new Vector3(0, -1, 1), scene).intensity = 1;
CreateBox("box", {}, scene).material = new StandardMaterial("lit", scene);
scene.executeWhenReady(() => scene.render());
