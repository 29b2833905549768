// An ordinary three.js app, with no recovery code. It bakes its lighting once, as most do.
import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
scene.background = new THREE.Color(0x13121f);
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
  size: 64,
}).texture;
const gold = new THREE.MeshStandardMaterial({ color: 0xffb454, metalness: 1, roughness: 0.25 });
const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.34, 160, 24), gold);
scene.add(knot);
const camera = new THREE.PerspectiveCamera(40);

function draw() {
  camera.aspect = innerWidth / innerHeight;
  camera.position.z = 6 / Math.min(camera.aspect, 1);
  camera.updateProjectionMatrix();
  renderer.render(scene, camera);
}

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  draw();
}

addEventListener('resize', resize);
addEventListener('pointermove', ({ clientX, clientY }) => {
  knot.rotation.set(clientY / 150, clientX / 150, 0);
  draw();
});
renderer.domElement.addEventListener('webglcontextrestored', () => requestAnimationFrame(draw));
resize();
