// The terrain in three.js: whole, as its terrain example does it, and reduced by MARTINI with per-pixel normals.

import Martini from "@mapbox/martini";
import * as THREE from "three";
import { AMBIENT, COLOR, flightAt, SUN, TERRAIN } from "../page/scenes.ts";
import { lambert, litScene } from "./three-scene.ts";

const { size, rise } = TERRAIN;

export function stock({ canvas, bytes, side }) {
  const heights = new Float32Array(bytes.buffer);
  const { scene, render } = litScene(canvas, TERRAIN);
  const geometry = new THREE.PlaneGeometry(size, size, side - 1, side - 1).rotateX(-Math.PI / 2).deleteAttribute("uv");
  const positions = geometry.attributes.position.array;
  for (let i = 0; i < heights.length; i++) positions[3 * i + 1] = heights[i] * rise;
  geometry.computeVertexNormals();
  scene.add(new THREE.Mesh(geometry, lambert()));
  return { draw: (time) => render(flightAt(time)) };
}

/** The x and z of each sample's normal. They keep the shading whole, so the mesh can be far coarser. */
function normalMap(heights, side) {
  const data = new Uint8Array(2 * side * side);
  const slope = rise / ((2 * size) / (side - 1));
  for (let row = 0, at = 0; row < side; row++) {
    const north = row > 0 ? -side : 0;
    const south = row < side - 1 ? side : 0;
    for (let column = 0; column < side; column++, at++) {
      const x = (heights[column > 0 ? at - 1 : at] - heights[column < side - 1 ? at + 1 : at]) * slope;
      const z = (heights[at + north] - heights[at + south]) * slope;
      const unit = 127 / Math.sqrt(1 + x * x + z * z);
      data[2 * at] = 128.5 + x * unit;
      data[2 * at + 1] = 128.5 + z * unit;
    }
  }
  const filters = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter, magFilter: THREE.LinearFilter };
  return Object.assign(new THREE.DataTexture(data, side, side, THREE.RGFormat), filters, { needsUpdate: true });
}

/** The shared lighting and nothing else, which is cheaper than MeshLambertMaterial. The bias is Ridgeline's. */
const normalMapped = (heights, side) =>
  new THREE.ShaderMaterial({
    uniforms: { normals: { value: normalMap(heights, side) } },
    vertexShader: `
      varying vec2 vUv;
      void main() {
        vUv = (position.xz + 0.5) / ${side}.0;
        gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
      }`,
    fragmentShader: `
      uniform sampler2D normals;
      varying vec2 vUv;
      void main() {
        vec2 lean = texture2D(normals, vUv, -0.75).rg * (255.0 / 127.0) - 128.0 / 127.0;
        vec3 normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
        float light = ${AMBIENT} + ${SUN.intensity} * max(dot(normal, vec3(${SUN.toward.join()})), 0.0);
        gl_FragColor = vec4(vec3(${COLOR.join()}) * light, 1.0);
      }`,
  });

/** Splits the mesh `tiles` ways along each side, so that three.js culls the pieces and draws the nearest first. */
function tiled({ vertices, triangles }, heights, side, tiles) {
  const positions = new Float32Array(1.5 * vertices.length);
  for (let from = 0, to = 0; from < vertices.length; from += 2) {
    positions[to++] = vertices[from];
    positions[to++] = heights[vertices[from + 1] * side + vertices[from]];
    positions[to++] = vertices[from + 1];
  }
  const position = new THREE.BufferAttribute(positions, 3);
  const geometryOf = (indices) =>
    new THREE.BufferGeometry().setAttribute("position", position).setIndex(new THREE.BufferAttribute(indices, 1));
  if (tiles === 1) return [geometryOf(triangles)];

  const pieces = Array.from({ length: tiles * tiles }, () => []);
  const tileOf = (at) => Math.floor((vertices[at] * tiles) / side);
  for (let i = 0; i < triangles.length; i += 3) {
    const corner = 2 * triangles[i];
    pieces[tileOf(corner + 1) * tiles + tileOf(corner)].push(triangles[i], triangles[i + 1], triangles[i + 2]);
  }
  const point = new THREE.Vector3();
  return pieces
    .filter((indices) => indices.length > 0)
    .map((indices) => {
      const box = new THREE.Box3();
      for (const index of indices) box.expandByPoint(point.fromArray(positions, 3 * index));
      const boundingSphere = box.getBoundingSphere(new THREE.Sphere());
      return Object.assign(geometryOf(Uint32Array.from(indices)), { boundingSphere });
    });
}

export function martini({ canvas, bytes, side, maxError, tiles, antialias }) {
  const { scene, render } = litScene(canvas, TERRAIN, antialias);
  const metres = new Float32Array(bytes.buffer);
  const cell = size / (side - 1);
  // Heights in cells keep the scale uniform, and so the bounding spheres tight.
  const heights = new Float32Array(metres.length);
  for (let i = 0; i < metres.length; i++) heights[i] = (metres[i] * rise) / cell;
  const errors = new Martini(side).createTile(metres);
  const material = normalMapped(metres, side);
  const group = new THREE.Group();
  group.scale.setScalar(cell);
  group.position.set(-size / 2, 0, -size / 2);
  scene.add(group);

  function reduce(error) {
    for (const { geometry } of group.children) geometry.dispose();
    const geometries = tiled(errors.getMesh(error), heights, side, tiles);
    group.clear().add(...geometries.map((geometry) => new THREE.Mesh(geometry, material)));
  }
  reduce(maxError);
  // The terrain workloads compare sides by their error, however each anti-aliases.
  return { reduce, samples: 4, draw: (time) => render(flightAt(time)) };
}
