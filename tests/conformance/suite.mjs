// Lists the pages of the Khronos suite.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';

const LISTS = ['conformance/00_test_list.txt', 'conformance/more/00_test_list.txt', 'conformance2/00_test_list.txt'];

/** Two thirds of the running time: one script, run for every texture format and kind of source. */
const FORMAT_SWEEP = /^conformance2\/textures\/(?!misc\/)/;

/** A number from 0 to 1 that depends on `key` alone. */
export const seeded = (key) => createHash('sha1').update(key).digest().readUInt32BE() / 2 ** 32;

/** The listed pages: the format sweep last, and otherwise shuffled, so that a run cut short is still a fair sample. */
export function listPages(root, seed) {
  const rank = (page) => seeded(`order ${seed} ${page}`) + FORMAT_SWEEP.test(page);
  return [...new Set(LISTS.flatMap((list) => readList(root, list)))].sort((a, b) => rank(a) - rank(b));
}

function readList(root, list) {
  return readFileSync(path.join(root, list), 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !/^(\/\/|#|;)/.test(line))
    .map((line) => path.posix.join(path.dirname(list), line.split(/\s+/).at(-1)))
    .flatMap((entry) => (entry.endsWith('.txt') ? readList(root, entry) : [entry]));
}
