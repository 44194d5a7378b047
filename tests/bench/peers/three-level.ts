// A level in three.js, from what page/describe.ts read. Each surface gets the least shader that does its shading, or
// with `stock` the nearest stock material. Whatever can be is worked out beforehand, and back faces are culled.

import * as THREE from "three";
import { rendererOn } from "./three-scene.ts";
import { skyShaders, surfaceShaders } from "./three-shaders.ts";
import { stockLights, stockMesh } from "./three-stock.ts";

function textureOf({ width, height, data }, filter) {
  const magFilter = filter === "nearest" ? THREE.NearestFilter : THREE.LinearFilter;
  const generateMipmaps = filter === "mipmap";
  const minFilter = generateMipmaps ? THREE.LinearMipmapLinearFilter : magFilter;
  const texture = new THREE.DataTexture(data, width, height);
  return Object.assign(texture, { magFilter, minFilter, generateMipmaps, needsUpdate: true });
}

/** From six faces, or from a panorama, since a cube is cheaper to look up. */
function cubeOf(renderer, pictures) {
  if (pictures.length === 6)
    return Object.assign(new THREE.CubeTexture(pictures.map((face) => textureOf(face, "mipmap"))), {
      needsUpdate: true,
    });
  const [panorama] = pictures;
  const texture = Object.assign(textureOf(panorama, "mipmap"), { flipY: true });
  return new THREE.WebGLCubeRenderTarget(panorama.height).fromEquirectangularTexture(renderer, texture).texture;
}

function meshesOf(surface, level, shared) {
  const { positions, normals, uvs, colors, indices, texture, material, blended, defines } = surface;
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  const attributes = { position: positions, normal: normals, uv: uvs, color: colors };
  for (const [name, values] of Object.entries(attributes))
    if (values) geometry.setAttribute(name, new THREE.BufferAttribute(values, name === "uv" ? 2 : 3));
  if (!normals) geometry.computeVertexNormals();
  const picture = { value: texture && textureOf(texture, material.textureFilter) };

  return surface.instances.map(({ model, tint }) => {
    const matrix = new THREE.Matrix4().fromArray(model);
    if (level.stock && !defines.includes("BILLBOARD")) {
      const mesh = stockMesh(geometry, surface, tint, { map: picture.value, cube: shared.cube.value });
      return Object.assign(mesh, { matrix, matrixAutoUpdate: false });
    }
    const shaders = new THREE.ShaderMaterial({
      ...surfaceShaders(surface, tint, level),
      uniforms: { ...shared, picture, normalToWorld: { value: new THREE.Matrix3().getNormalMatrix(matrix) } },
      vertexColors: !!colors,
      transparent: blended,
      depthWrite: !blended,
    });
    const frustumCulled = !defines.includes("BILLBOARD");
    return Object.assign(new THREE.Mesh(geometry, shaders), { matrix, matrixAutoUpdate: false, frustumCulled });
  });
}

/** Drawn after the opaque surfaces, so that it fills only what they leave. */
function backdropOf(level, uniforms) {
  const corners = new THREE.Float32BufferAttribute([-1, -1, 1, 3, -1, 1, -1, 3, 1], 3);
  const mesh = new THREE.Mesh(
    new THREE.BufferGeometry().setAttribute("position", corners),
    new THREE.ShaderMaterial({ ...skyShaders(level), uniforms, depthWrite: false }),
  );
  return Object.assign(mesh, { renderOrder: 1, frustumCulled: false });
}

function cameraOf({ right, up, back, eye, viewProjection }) {
  const camera = new THREE.Camera();
  const placed = new THREE.Matrix4().fromArray([...right, 0, ...up, 0, ...back, 0, ...eye, 1]);
  camera.applyMatrix4(placed);
  camera.projectionMatrix.fromArray(viewProjection).multiply(placed);
  return camera;
}

export function level({ canvas, ...level }) {
  const { surfaces, skyPictures, passes } = level;
  const renderer = rendererOn(canvas);
  const shared = { cube: { value: skyPictures.length > 0 ? cubeOf(renderer, skyPictures) : null } };
  for (const name of ["zenith", "horizon", "nadir", "spread", "perspective"]) shared[name] = { value: null };
  const scene = new THREE.Scene().add(...surfaces.flatMap((surface) => meshesOf(surface, level, shared)));
  if (level.stock) scene.add(...stockLights(level.lighting));
  if (passes[0].sky) scene.add(backdropOf(level, shared));
  const cameras = passes.map(({ view }) => cameraOf(view));
  renderer.setScissorTest(passes.length > 1);

  function drawPass({ view, sky, background }, index) {
    const { x, y, width, height } = view.viewport;
    for (const name of ["zenith", "horizon", "nadir"]) shared[name].value = sky?.values[name];
    shared.spread.value = view.spread;
    shared.perspective.value = Number(view.perspective);
    renderer.setViewport(x, y, width, height);
    renderer.setScissor(x, y, width, height);
    renderer.setClearColor(new THREE.Color(...background));
    renderer.render(scene, cameras[index]);
  }
  return { draw: () => passes.forEach(drawPass) };
}
