import assert from 'node:assert/strict';
import { test } from 'node:test';
import { portal, whilePaused } from '../../crates/host/js/page/pause.js';

/** Plays `script`: `start` and `stop` are the game's calls to the SDK, the rest events as `type:context`. */
function play(script, { wrap = (game) => game, options } = {}) {
  const calls = [];
  const game = { gameplayStart: () => calls.push('start'), gameplayStop: () => calls.push('stop') };
  const target = new EventTarget();
  const detach = whilePaused(target, portal(wrap(game), options));
  for (const step of script.split(' ')) {
    const [type, context = '1'] = step.split(':');
    if (type === 'start') game.gameplayStart();
    else if (type === 'stop') game.gameplayStop();
    else if (type === 'detach') detach();
    else target.dispatchEvent(new CustomEvent(type, { detail: { context } }));
  }
  return calls.join(' ');
}

for (const [name, script, expected] of [
  ['a loss in play is one break', 'start lost restored', 'start stop start'],
  ['a loss in a menu is none', 'start stop lost restored', 'start stop'],
  ['a loss before the first start is none', 'lost restored start', 'start'],
  ['a loss during a restore is the same break', 'start lost lost restored restored', 'start stop start'],
  ['the break lasts until every context is back', 'start lost:1 lost:2 restored:1', 'start stop'],
  ['a game that pauses meanwhile stays paused', 'start lost stop restored', 'start stop'],
  ['a game that starts meanwhile starts afterwards', 'lost start restored', 'start'],
  ['an unrecoverable game stays paused', 'start lost unrecoverable', 'start stop'],
  ['a disposed context ends its break', 'start lost disposed', 'start stop start'],
  ['detaching ends the break', 'start lost detach lost', 'start stop start'],
]) {
  test(`portal: ${name}`, () => {
    assert.equal(play(script), expected, 'shaped as PokiSDK');
    assert.equal(play(script, { wrap: (game) => ({ game }) }), expected, 'shaped as CrazyGames.SDK');
  });
}

test('portal: can join a game in play', () => {
  assert.equal(play('lost restored', { options: { playing: true } }), 'stop start');
});

test('portal: an SDK that is disabled on this site does not break recovery', () => {
  const refuse = () => assert.fail('sdkDisabled');
  const hooks = portal({ gameplayStart: refuse, gameplayStop: refuse }, { playing: true });
  assert.doesNotThrow(() => [hooks.pause(), hooks.resume()]);
});

test('portal: names what is missing from a wrong SDK', () => {
  assert.throws(() => portal({}), /expected an object with gameplayStart\(\)/);
});
