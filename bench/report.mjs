// Shows results: in the terminal, and in docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import { chosen, fromRoot } from '../tests/support/index.mjs';
import { chart } from './chart.mjs';
import { withBrowser } from './measures.mjs';
import { ROWS } from './rows.mjs';

const number = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 });
const figure = (value, unit, finished) => `${number(value)} ${unit}${finished ? ` (${number(finished)})` : ''}`;

function cells({ name, ours, peer, peer_name, unit, ours_finished, peer_finished, target, holds }) {
  const ratio = peer > 0 && ours > 0 ? (ours / peer).toPrecision(3) : '';
  const verdict = target ? `${target}: ${holds ? 'met' : 'MISSED'}` : '';
  return [name, figure(ours, unit, ours_finished), figure(peer, unit, peer_finished), ratio, peer_name, verdict];
}

const WIDTHS = [27, 19, 19, 7, 31, 0];
const columns = (texts) => texts.map((text, i) => text.padEnd(WIDTHS[i])).join(' ');
export const HEADING = columns(['Row', 'Ours (finished)', 'Peer (finished)', 'Ratio', 'Peer', 'Target']);
export const formatLine = (result) => columns(cells(result));

function tableLine(result) {
  const [name, ours, peer, ratio, peerName, verdict] = cells(result);
  const { work } = ROWS.find((row) => row.name === name);
  const texts = [`\`${name}\``, work, ours, peer, peerName, ratio, verdict.replace('MISSED', '**missed**')];
  return `| ${texts.join(' | ')} |`;
}

function rendererName() {
  const gl = document.createElement('canvas').getContext('webgl2');
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
}

export function describeMachine() {
  const load = os.loadavg()[0].toFixed(1);
  return withBrowser(async (browser) => {
    const renderer = await (await browser.newPage()).evaluate(rendererName);
    const cores = `${os.availableParallelism()} cores of ${os.cpus()[0].model.trim()}`;
    const name = chosen().replace(/./, (first) => first.toUpperCase());
    const software = `${name} ${browser.version()}, drawing with ${renderer}`;
    return `Measured on ${cores} (${os.type()}; load average ${load} at the start), in ${software}.`;
  });
}

/** Puts one row into this browser's part of the page, and draws the chart from Chromium's table. */
export function writeDocs(result, machine) {
  const file = fromRoot('docs/performance.md');
  const mark = `<!-- TEST_BROWSER=${chosen()} cargo xtask bench --docs -->`;
  const [before, old, after] = readFileSync(file, 'utf8').split(mark);
  const oldLine = (name) => old.split('\n').find((line) => line.startsWith(`| \`${name}\` |`));
  const lines = ROWS.map(({ name }) => (name === result.name ? tableLine(result) : oldLine(name))).filter(Boolean);
  const table = [
    '| Row | Work | Ours | Peer | Which peer | Ours ÷ peer | Target |',
    '|---|---|--:|--:|---|--:|---|',
    ...lines,
  ];
  const section = `\n${machine}\n\n${table.join('\n')}\n`;
  writeFileSync(file, [before, section, after].join(mark));
  if (chosen() !== 'chromium') return;

  const bars = lines.map((line) => {
    const [, name, , , , peer, ratio, verdict] = line.split('|').map((cell) => cell.trim());
    return { name: name.slice(1, -1), peer, ratio: Number(ratio), missed: verdict.includes('missed') };
  });
  writeFileSync(fromRoot('docs/performance.svg'), chart(bars.filter(({ ratio }) => ratio > 0)));
}
