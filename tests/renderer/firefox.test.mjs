// The same features in Firefox, with the losses that it allows.
import { test } from 'node:test';
import { expectPicture, launchFirefox, stillPicture } from '../support/index.mjs';
import { checkTiles, useCases } from './cases.mjs';

const cases = useCases({ launch: launchFirefox });

for (const thread of ['page', 'worker']) {
  test(`every feature draws and survives a loss, on the ${thread}`, async () => {
    const app = await cases.open(thread);
    await app.until('drawn');
    const picture = await stillPicture(app.page);
    checkTiles(picture);
    await app.lose();
    await expectPicture(app.page, picture, { name: `firefox ${thread}` });
    await app.next('drawn', () => app.control('send', 'step'));
    checkTiles(await stillPicture(app.page), 1);
  });
}
