// PixiJS's fastest path, ParticleContainer. That takes one texture, so several are drawn as batched Sprites.
import { Container, Particle, ParticleContainer, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import { movers, SIDE, SPIN, tileCanvas } from './scenes.js';

const { count, textures: textureCount = 1, fading = 0 } = bench.params;
const renderer = new WebGLRenderer();
await renderer.init({ canvas: bench.canvas(), width: SIDE, height: SIDE });
const textures = Array.from({ length: textureCount }, (_, i) => Texture.from(tileCanvas(i)));

const particles = textureCount === 1;
const stage = particles
  ? new ParticleContainer({ dynamicProperties: { position: true, rotation: true, color: !!fading } })
  : new Container();
const velocities = new Float32Array(count * 2);
const sprites = movers(count).map(({ vx, vy, ...place }, i) => {
  velocities.set([vx, vy], i * 2);
  const options = { texture: textures[i % textureCount], ...place };
  return particles
    ? stage.addParticle(new Particle({ ...options, anchorX: 0.5, anchorY: 0.5 }))
    : stage.addChild(new Sprite({ ...options, anchor: 0.5 }));
});

let alpha = 255;
bench.animate(() => {
  alpha = ((alpha - fading) & 255) | 128;
  for (let i = 0; i < count; i++) {
    const sprite = sprites[i];
    sprite.x += velocities[i * 2];
    sprite.y += velocities[i * 2 + 1];
    sprite.rotation += SPIN;
    if (fading) sprite.color = (alpha << 24) | 0xffffff;
  }
  renderer.render(stage);
});
