import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromRoot } from '../support/index.mjs';
import { DRAW, GIT_URL, project } from './trial.mjs';

const FILES = {
  'game/index.html': `<!doctype html><canvas></canvas><script>(${DRAW})(document.querySelector('canvas'))</script>`,
};
const SOURCES = { 'a path': ['--path', fromRoot('crates/cli')], 'a git URL': ['--git', GIT_URL, 'rekindle-cli'] };

for (const [from, source] of Object.entries(SOURCES)) {
  test(`the command, installed from ${from}, checks and protects a build`, async (t) => {
    const { run } = project(t, FILES);
    await run('cargo', ['install', '--locked', '--root', '.', ...source]);
    const rekindle = (...args) => run('./bin/rekindle', args);
    await assert.rejects(rekindle('check', 'game'), { code: 1 });
    await rekindle('check', '--guard', 'game');
    await rekindle('protect', 'game');
    await rekindle('check', 'game');
  });
}
