// Phaser's Images. Its Blitter cannot turn a sprite, and its SpriteGPULayer is for motion that the game does not drive.
import * as Phaser from 'phaser';
import { movers, SIDE, SPIN, tileCanvas } from './scenes.js';

const { count, textures = 1 } = bench.params;
const { CLAMP_TO_EDGE } = Phaser.Textures.WrapMode;
const scene = movers(count);

function create() {
  for (let i = 0; i < textures; i++) this.textures.addCanvas(`tile${i}`, tileCanvas(i)).setWrap(CLAMP_TO_EDGE);
  const images = scene.map(({ x, y, rotation }, i) =>
    this.add.image(x, y, `tile${i % textures}`).setRotation(rotation),
  );
  this.game.events.once('postrender', () => {
    bench.begin();
    this.events.on('update', () => {
      for (let i = 0; i < count; i++) {
        const image = images[i];
        image.x += scene[i].vx;
        image.y += scene[i].vy;
        image.rotation += SPIN;
      }
    });
  });
}

new Phaser.Game({
  type: Phaser.WEBGL,
  canvas: bench.canvas(),
  width: SIDE,
  height: SIDE,
  banner: false,
  audio: { noAudio: true },
  scene: { create },
});
