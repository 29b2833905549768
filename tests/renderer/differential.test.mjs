// Seeded random programs of API calls give the same results with losses as without.
// RENDERER_PROGRAMS=10000 makes it a long run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useCases } from './cases.mjs';

const cases = useCases();
const PROGRAMS = Number(process.env.RENDERER_PROGRAMS ?? 20);
const PER_PAGE = 100;
const OPS = 40;

async function results(first, end, ops, disturbance) {
  const app = await cases.open(`case=random&canvas&release&seeds=${first},${end}&ops=${ops}&${disturbance}`);
  await app.until('done', 1, 600_000);
  const [programs, losses] = [await app.details('program'), await app.details('lost')];
  await app.page.close();
  return { hashes: programs.map(([, hash]) => hash), losses: losses.length };
}

/** The shortest start of a failing program that still fails on its own. */
async function shrink(seed) {
  for (let ops = 1; ops <= OPS; ops++) {
    const [calm, disturbed] = [await results(seed, seed + 1, ops, ''), await results(seed, seed + 1, ops, 'losses')];
    if (calm.hashes[0] !== disturbed.hashes[0]) return `it fails after ${ops} operations`;
  }
  return 'it fails only with losses inside operations';
}

test(`${PROGRAMS} random programs are unchanged by losses at random calls`, async (t) => {
  let losses = 0;
  for (let first = 0; first < PROGRAMS; first += PER_PAGE) {
    const end = Math.min(first + PER_PAGE, PROGRAMS);
    const calm = await results(first, end, OPS, '');
    const disturbed = await results(first, end, OPS, `losses&chaos=${first}`);
    assert.equal(new Set(calm.hashes).size, end - first);
    const wrong = calm.hashes.findIndex((hash, index) => hash !== disturbed.hashes[index]);
    if (wrong >= 0) assert.fail(`seed ${first + wrong} differs: ${await shrink(first + wrong)}`);
    losses += disturbed.losses;
  }
  assert.ok(losses >= PROGRAMS / 2);
  t.diagnostic(`${losses} losses`);
});
