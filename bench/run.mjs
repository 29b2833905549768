// `cargo xtask bench`
import { parseArgs } from 'node:util';
import { describeMachine, formatLine, HEADING, writeDocs } from './report.mjs';
import { ROWS } from './rows.mjs';

const USAGE = `cargo xtask bench [--json] [--docs] [ROW...]

  --json  One JSON object a row, in place of the table
  --docs  Also put the rows that ran into docs/performance.md and its chart
  ROW     A row's name, or the start of several: ${ROWS.map(({ name }) => name).join(', ')}

With TEST_BROWSER=firefox they run in Firefox, except those that need Chromium.`;

const flag = { type: 'boolean' };
const { values, positionals } = parseArgs({ allowPositionals: true, options: { json: flag, docs: flag, help: flag } });
const matching = (word) => {
  const exact = ROWS.filter(({ name }) => name === word);
  return exact.length ? exact : ROWS.filter(({ name }) => name.startsWith(word));
};
const unknown = positionals.find((word) => !matching(word).length);
if (values.help || unknown) {
  console.error(unknown ? `There is no row ${unknown}.\n\n${USAGE}` : USAGE);
  process.exit(unknown ? 2 : 0);
}

const round = (value) => (typeof value === 'number' ? Number(value.toPrecision(4)) : value);
const machine = values.docs && (await describeMachine());
if (!values.json) console.log(HEADING);
for (const { name, target, measure } of positionals.length ? new Set(positionals.flatMap(matching)) : ROWS) {
  try {
    const figures = await measure();
    const verdict = target && { target: target.text, holds: figures.ours <= target.most(figures.peer) };
    const result = JSON.parse(JSON.stringify({ name, ...figures, ...verdict }, (_, value) => round(value)));
    if (machine) writeDocs(result, machine);
    console.log(values.json ? JSON.stringify(result) : formatLine(result));
  } catch (error) {
    console.error(`${name} could not be measured: ${error.message}`);
    process.exitCode = 1;
  }
}
