// A heavy three.js scene: thousands of turning meshes over many lit, textured materials, with a shadow map.
import * as THREE from 'three';
import { objects, TILE, tile } from './scenes.js';

const { count } = bench.params;
const renderer = new THREE.WebGLRenderer({ canvas: bench.canvas() });
renderer.shadowMap.enabled = true;
const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 3), { castShadow: true });
sun.position.set(1, 2, 3);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight());
const camera = new THREE.PerspectiveCamera(50).translateZ(2.5);
const geometries = [new THREE.BoxGeometry(0.04, 0.04, 0.04), new THREE.OctahedronGeometry(0.03)];
const materials = Array.from({ length: 64 }, (_, i) => {
  const map = Object.assign(new THREE.DataTexture(tile(i), TILE, TILE), { needsUpdate: true });
  return i % 2 ? new THREE.MeshLambertMaterial({ map }) : new THREE.MeshPhongMaterial({ map });
});
const data = objects(count);
const meshes = Array.from({ length: count }, (_, i) => {
  const mesh = new THREE.Mesh(geometries[i % 2], materials[(i >> 1) % 64]);
  mesh.position.fromArray(data, i * 4);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
});

bench.animate(() => {
  for (const mesh of meshes) mesh.rotation.y += 0.02;
  renderer.render(scene, camera);
});
