import { drawObjects } from './objects.js';

bench.animate(drawObjects);
