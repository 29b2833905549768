// The store on its own, in Node: what is spilled comes back, in batches that do not outlast their use.
import assert from 'node:assert/strict';
import { mock, test } from 'node:test';

mock.timers.enable({ apis: ['setTimeout'] });
globalThis.ImageBitmap = class {};
const { Store } = await import('../../crates/host/js/store.js');

/** Of odd lengths, whose sum is a size that the store pools. */
const lengthOf = (blob) => 4096 + (blob % 2 ? blob : 1 - blob);
const contentOf = (blob) => new Uint8Array(lengthOf(blob)).fill(blob);
const BLOBS = [1, 2, 3, 4, 5, 6];

function spilledStore() {
  const store = new Store();
  for (const blob of BLOBS) {
    store.reserve(blob, lengthOf(blob)).fill(blob);
    store.spill(blob);
  }
  return store;
}

test('entries come back from one read, each with its own bytes and the copies that waited for it', async (t) => {
  const store = spilledStore();
  const read = t.mock.method(Blob.prototype, 'arrayBuffer');
  store.reserve(7, 2).fill(7);
  for (const blob of BLOBS) store.want(blob);
  const ready = store.ready();
  store.copy(2, 10, 0, 7, 0, 0, 2, 1);
  await ready;
  assert.equal(read.mock.callCount(), 1);
  for (const blob of BLOBS) assert.deepEqual(store.get(blob), contentOf(blob).fill(7, 10, blob === 2 ? 12 : 10));
});

test('a read that fails is tried again', async (t) => {
  const store = spilledStore();
  t.mock.method(Blob.prototype, 'arrayBuffer', () => Promise.reject(new Error('no memory')), { times: 1 });
  await assert.rejects(store.warm(), /no memory/);
  await store.warm();
  for (const blob of BLOBS) assert.deepEqual(store.get(blob), contentOf(blob));
});

test('a freed entry is not reused while others share its memory', async () => {
  const store = spilledStore();
  await store.warm();
  const { byteLength } = store.get(1).buffer;
  store.free(1);
  store.reserve(1, byteLength, true);
  assert.deepEqual(store.get(2), contentOf(2));
});

for (const [how, release] of Object.entries({ spilled: 'spill', freed: 'free' })) {
  test(`an entry that stays does not hold the memory of those that are ${how}`, async () => {
    const store = spilledStore();
    await store.warm();
    mock.timers.runAll();
    assert.equal(store.get(1).buffer, store.get(6).buffer);
    for (const blob of BLOBS.slice(1)) store[release](blob);
    mock.timers.runAll();
    assert.deepEqual(store.get(1), contentOf(1));
    assert.equal(store.get(1).buffer.byteLength, lengthOf(1));
  });
}
