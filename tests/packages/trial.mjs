// What the package trials share. They install from the last commit as well as from the working tree, so commit first.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { fromRoot } from '../support/index.mjs';

export const GIT_URL = pathToFileURL(fromRoot()).href.replace(/\/$/, '');

/** Draws once and has no recovery code. Given a canvas, on a page or in a worker. */
export const DRAW = `(canvas) => {
  const gl = canvas.getContext('webgl2');
  gl.clearColor(0, 0.4, 0.8, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(20, 20, 80, 60);
  gl.clearColor(1, 0.6, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
}`;

/** A folder outside the checkout that holds `files` and is removed when the test ends. */
export function project(context, files = {}) {
  const dir = mkdtempSync(path.join(os.tmpdir(), 'rekindle-trial-'));
  context.after(() => rmSync(dir, { recursive: true, force: true }));
  const write = (name, text) => {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);

  /** Resolves with what the program printed; rejects, with its exit `code`, if it fails. */
  const run = async (program, args, env) => {
    // Trials share their build folder, which spares most of their time.
    const shared = { CARGO_TARGET_DIR: fromRoot('target/trials') };
    const options = { cwd: dir, env: { ...process.env, ...shared, ...env }, maxBuffer: 1 << 26 };
    return (await promisify(execFile)(program, args, options)).stdout;
  };
  return { dir, write, run };
}
