// The least of PlayCanvas that draws a lit box: AppBase, with only the systems that it needs.

import * as pc from "playcanvas";

const canvas = document.querySelector("canvas");
const options = new pc.AppOptions();
options.graphicsDevice = new pc.WebglGraphicsDevice(canvas);
options.componentSystems = [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem];
const app = new pc.AppBase(canvas);
app.init(options);
for (const [type, settings] of Object.entries({ render: { type: "box" }, light: {}, camera: {} })) {
  const entity = new pc.Entity();
  entity.addComponent(type, settings);
  entity.setPosition(0, 0, type === "camera" ? 3 : 0);
  app.root.addChild(entity);
}
app.update(0);
app.render();
