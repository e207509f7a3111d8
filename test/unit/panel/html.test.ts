import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { htmlReport } from '../../../src/core/export/html';

const BREAKOUT = '</title></script><!--<script>alert(1)</SCRIPT>';
const snapshot = {
  front: { question: '$& "y"' },
  report: { data: { file: BREAKOUT } },
  configText: BREAKOUT,
  inputs: [{ sha256: 'ab12' }],
};
const page = htmlReport(snapshot, { script: JSON.stringify(BREAKOUT), style: '' });
const scripts = [...page.matchAll(/<script [^>]*>(.*?)<\/script/gis)].map(([, text]) => text);

it('keeps the snapshot and the script whole, whatever they hold', () => {
  expect(page).not.toContain('<!--');
  expect(page.match(/<\/script/gi)).toHaveLength(2);
  expect(JSON.parse(scripts[0])).toEqual(snapshot);
  expect(runInNewContext(scripts[1])).toBe(BREAKOUT);
});

it('keeps names out of the markup, and forbids the network', () => {
  expect(page).toMatch(/<title>[^<]*<\/title>\n/);
  expect(page).toContain(`default-src 'none'; script-src 'nonce-ab12'; style-src 'nonce-ab12'; img-src data: blob:`);
});
