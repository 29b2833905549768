// three.js's InstancedMesh, with a new matrix for each object in each frame.
import * as THREE from 'three';
import { objects } from './scenes.js';

const { count } = bench.params;
const renderer = new THREE.WebGLRenderer({ canvas: bench.canvas() });
const geometry = new THREE.PlaneGeometry(1 / 64, 1 / 64);
const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(), count);
mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
mesh.frustumCulled = false;
const scene = new THREE.Scene().add(mesh);
const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
const data = objects(count);
const matrix = new THREE.Matrix4();

bench.animate(() => {
  for (let i = 0; i < count; i++) {
    data[i * 4] += 1 / 1024;
    mesh.setMatrixAt(i, matrix.makeTranslation(data[i * 4], data[i * 4 + 1], 0));
  }
  mesh.instanceMatrix.needsUpdate = true;
  renderer.render(scene, camera);
});
