// Runs the suite's pages, one after another, in two tabs that are reused: one guarded and one not.
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium, serve } from '../support/index.mjs';
import { installHarness } from './harness.mjs';

const FLAGS = ['--js-flags=--expose-gc', '--autoplay-policy=no-user-gesture-required'];
/** A page that throws never reports its end; but a few throw on purpose and go on, so they get this long. */
const AFTER_A_THROW_MS = 8000;

const failIn = (ms, message) => sleep(ms, undefined, { ref: false }).then(() => Promise.reject(new Error(message)));

export class Visitor {
  #browser;
  /** Unguarded, then guarded: `{ prelude, site, tab }`. */
  #lanes;

  static async of(dir, guard) {
    const visitor = new Visitor();
    const lane = async (prelude) => ({ prelude, site: await serve({ dir, workerPrelude: prelude }) });
    visitor.#lanes = await Promise.all(['', guard].map(lane));
    return visitor;
  }

  async run(page, { guarded, loseAtCall, limit }) {
    const start = Date.now();
    const query = `webglVersion=${page.startsWith('conformance2') ? 2 : 1}&quiet=1&loseAtCall=${loseAtCall}`;
    const visit = this.#visit(this.#lanes[Number(guarded)], `${page}?${query}`);
    const result = await Promise.race([visit, failIn(limit, 'timed out')]).catch(async (error) => {
      // The page may still be running, or have left the GPU process stuck.
      await this.#quit();
      return { failed: 1, failures: [error.message.slice(0, 300)] };
    });
    return { page, ...result, ms: Date.now() - start };
  }

  async #visit(lane, address) {
    this.#browser ??= await launchChromium({ args: FLAGS });
    if (!lane.tab) {
      lane.tab = await this.#browser.newPage();
      await lane.tab.addInitScript(`(${installHarness})();\n${lane.prelude}`);
    }
    const { tab, site } = lane;
    const thrown = new Promise((resolve) => tab.once('pageerror', resolve));
    const abandoned = thrown.then((error) => failIn(AFTER_A_THROW_MS, `threw ${error.stack || error.message}`));
    const finished = tab
      .goto(site.url + address, { waitUntil: 'commit' })
      .then(() => tab.evaluate('conformanceResult'));
    const result = await Promise.race([finished, abandoned]);
    tab.removeAllListeners('pageerror');
    return result;
  }

  async #quit() {
    await this.#browser?.close();
    this.#browser = undefined;
    for (const lane of this.#lanes) lane.tab = undefined;
  }

  async close() {
    await this.#quit();
    for (const { site } of this.#lanes) site.close();
  }
}
