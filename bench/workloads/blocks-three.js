// three.js's newer renderer on its WebGL back end, which rewrites a small uniform buffer for each mesh in each frame.
import * as THREE from 'three/webgpu';
import { objects } from './scenes.js';

const { count } = bench.params;
const renderer = await new THREE.WebGPURenderer({ canvas: bench.canvas(), forceWebGL: true }).init();
const scene = new THREE.Scene().add(new THREE.DirectionalLight(), new THREE.AmbientLight());
const camera = new THREE.PerspectiveCamera(50).translateZ(2.5);
const geometry = new THREE.BoxGeometry(0.04, 0.04, 0.04);
const materials = Array.from({ length: 40 }, (_, i) => new THREE.MeshLambertMaterial({ color: (i + 1) * 0x050503 }));
const data = objects(count);
const meshes = Array.from({ length: count }, (_, i) => new THREE.Mesh(geometry, materials[i % 40]));
for (const [i, mesh] of meshes.entries()) mesh.position.fromArray(data, i * 4);
scene.add(...meshes);

bench.animate(() => {
  for (const mesh of meshes) mesh.rotation.y += 0.02;
  renderer.render(scene, camera);
});
