export { crashGpu } from '../../npm/playwright.js';
export { launchChromium, launchFirefox, open } from './browsers.mjs';
export { bundle } from './bundle.mjs';
export { canCrash, chosen, launchChosen, launchShared, testIn } from './chosen.mjs';
export { fromRoot, guardScript } from './paths.mjs';
export { countColors, difference, expectPicture, screenshot, stillPicture } from './pictures.mjs';
export { ISOLATED, serve } from './serve.mjs';
