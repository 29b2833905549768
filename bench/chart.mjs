// The chart of docs/performance.md: ours against the peer, one bar a row, on a logarithmic scale.

const WIDTH = 900;
const LINE = 22;
const TOP = 62;
const AXIS = 490;
const PER_DOUBLING = 46;
const OCTAVES = { left: 5.3, right: 3 };

const x = (ratio) => AXIS + PER_DOUBLING * Math.max(-OCTAVES.left, Math.min(OCTAVES.right, Math.log2(ratio)));
const text = (left, top, content, attributes = '') =>
  `<text x="${Math.round(left)}" y="${top}" ${attributes}>${content}</text>`;

/** @param {{ name: string, peer: string, ratio: number, missed: boolean }[]} bars */
export function chart(bars) {
  const height = TOP + bars.length * LINE + 12;
  const grid = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4].flatMap((ratio) => [
    `<path d="M${x(ratio)} ${TOP - 4}V${height - 10}" stroke="${ratio === 1 ? '#57606a' : '#e3e6ea'}"/>`,
    text(x(ratio), TOP - 10, ratio < 1 ? `1/${1 / ratio}` : ratio, 'text-anchor="middle" fill="#57606a"'),
  ]);
  const rows = bars.flatMap(({ name, peer, ratio, missed }, i) => {
    const top = TOP + i * LINE;
    const [left, right] = [Math.min(x(ratio), AXIS), Math.max(x(ratio), AXIS)].map(Math.round);
    return [
      text(16, top + 14, name, 'font-family="monospace"'),
      `<rect x="${left}" y="${top + 3}" width="${right - left || 1}" height="14" fill="${missed ? '#d9822b' : '#2a7ab9'}"/>`,
      text(right + 6, top + 14, ratio),
      text(680, top + 14, peer, 'fill="#57606a"'),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(
      16,
      24,
      'rekindle ÷ its peer: left of 1 is faster or smaller. Orange bars miss their target.',
      'font-size="15"',
    ),
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
