// Where the things under test are.
import { readFileSync } from 'node:fs';
import path from 'node:path';

export const fromRoot = (...parts) => path.join(import.meta.dirname, '../..', ...parts);

/** The text of the guard: the committed bundle, or the file that REKINDLE_GUARD names. */
export const guardScript = () =>
  readFileSync(process.env.REKINDLE_GUARD ?? fromRoot('crates/guard/bundle/rekindle.js'), 'utf8');
