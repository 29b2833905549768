// The heavy scene in three.js, which restores it by itself.
import * as THREE from 'three';
import { heavyScene } from './scenes.js';

const { side, meshes, images, programs, cell } = heavyScene(bench.params);
const renderer = new THREE.WebGLRenderer({ canvas: bench.canvas() });
renderer.debug.checkShaderErrors = false;
const geometries = meshes.map((floats) => {
  const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(floats, 2));
  geometry.setDrawRange(0, 6);
  geometry.boundingSphere = new THREE.Sphere();
  return geometry;
});
const scene = new THREE.Scene();
for (const [i, pixels] of images.entries()) {
  const filters = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter };
  const picture = Object.assign(new THREE.DataTexture(pixels, side, side), filters, { needsUpdate: true });
  const [vertexShader, fragmentShader] = programs[i % 12];
  const uniforms = { picture: { value: picture }, cell: { value: cell(i) } };
  const material = new THREE.RawShaderMaterial({ glslVersion: THREE.GLSL3, vertexShader, fragmentShader, uniforms });
  scene.add(Object.assign(new THREE.Mesh(geometries[i % geometries.length], material), { frustumCulled: false }));
}
const camera = new THREE.Camera();

bench.animate(() => renderer.render(scene, camera));
